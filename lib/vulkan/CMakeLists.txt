# Headers only: the loader is opened at run time.
find_path(VULKAN_INCLUDE_DIR vulkan/vulkan_raii.hpp REQUIRED)
target_include_directories(s2vk_core SYSTEM PUBLIC ${VULKAN_INCLUDE_DIR})

# Vulkan-Hpp takes ten seconds to parse, so the files that include it are compiled in groups.
set_target_properties(s2vk_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
function(s2vk_add_vulkan_sources group)
    target_sources(s2vk_core PRIVATE ${ARGN})
    set_source_files_properties(${ARGN} TARGET_DIRECTORY s2vk_core PROPERTIES UNITY_GROUP ${group})
endfunction()

s2vk_add_vulkan_sources(vulkan_objects
    buffer.cpp device.cpp frame_reader.cpp instance.cpp kernel.cpp stopwatch.cpp stream.cpp
    thumbnail_fetcher.cpp)
s2vk_add_vulkan_sources(vulkan_scoring kernels.cpp passes.cpp stager.cpp)
target_sources(s2vk_core PRIVATE
    cache_file.cpp convert_record.cpp driver.cpp footprint.cpp host_converter.cpp image_layout.cpp
    schedule.cpp)

add_subdirectory(${PROJECT_SOURCE_DIR}/shaders ${PROJECT_BINARY_DIR}/shaders)
