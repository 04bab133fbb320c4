# Also builds by itself against an installed library: cmake -S samples -B DIR -DCMAKE_PREFIX_PATH=...
cmake_minimum_required(VERSION 3.16)
project(ssimulacra2_vk_samples LANGUAGES C)

if(NOT TARGET ssimulacra2_vk::ssimulacra2_vk)
    find_package(ssimulacra2_vk 0.1 REQUIRED)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(host_frames host_frames.c)
target_link_libraries(host_frames PRIVATE ssimulacra2_vk::ssimulacra2_vk)

find_package(Vulkan 1.3)
if(Vulkan_FOUND)
    add_executable(borrowed_device borrowed_device.c)
    target_link_libraries(borrowed_device PRIVATE ssimulacra2_vk::ssimulacra2_vk Vulkan::Vulkan)
endif()
