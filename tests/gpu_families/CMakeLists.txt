# Not s2vk_add_test: the program must start afresh for each GPU, under compile-for.
add_executable(gpu_family_tests inspected_device.cpp pipelines_test.cpp)
set_target_properties(gpu_family_tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests
    UNITY_BUILD ON) # Vulkan-Hpp is slow to parse
target_link_libraries(gpu_family_tests PRIVATE s2vk_core s2vk_test_support GTest::gmock_main)

foreach(family Polaris Vega RDNA1 RDNA2 RDNA3 Turing Ampere)
    add_test(NAME GpuFamily.${family}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compile-for ${family} $<TARGET_FILE:gpu_family_tests>)
    set_tests_properties(GpuFamily.${family} PROPERTIES
        LABELS gpu_families SKIP_RETURN_CODE 77 TIMEOUT 900)
endforeach()
