add_executable(s2vk_bench main.cpp passes.cpp peaks.cpp throughput.cpp ../vulkan/device_frame.cpp)
set_target_properties(s2vk_bench PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests
    UNITY_BUILD ON) # Vulkan-Hpp is slow to parse
target_include_directories(s2vk_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(s2vk_bench PRIVATE s2vk_core)

s2vk_add_shader(s2vk_bench peak_float32 ${CMAKE_CURRENT_SOURCE_DIR}/arithmetic.comp -Dnumbers=vec2)
s2vk_add_shader(s2vk_bench peak_float16 ${CMAKE_CURRENT_SOURCE_DIR}/arithmetic.comp -Dnumbers=f16vec2)
s2vk_add_shader(s2vk_bench peak_memory ${CMAKE_CURRENT_SOURCE_DIR}/copy.comp)
