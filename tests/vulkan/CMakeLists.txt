# Stands in for the loader, under its name.
add_library(s2vk_interposer SHARED interposer.cpp)
set_target_properties(s2vk_interposer PROPERTIES
    OUTPUT_NAME vulkan
    SUFFIX .so.1
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/interposer)
target_include_directories(s2vk_interposer SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
target_link_libraries(s2vk_interposer PRIVATE ${CMAKE_DL_LIBS})

s2vk_add_test(vulkan_tests device_frame.cpp frames_test.cpp kernels_test.cpp)
set_target_properties(vulkan_tests PROPERTIES UNITY_BUILD ON) # Vulkan-Hpp is slow to parse
target_link_libraries(vulkan_tests PRIVATE s2vk_test_support)
add_dependencies(vulkan_tests s2vk_interposer)

foreach(fault CONTRACTED POWER DIVISION ROUGH_DIVISION)
    add_test(NAME ShaderAudit.Refuses_${fault}
        COMMAND ${CMAKE_COMMAND} -DGLSLC=${GLSLC} -DSPIRV_DIS=${SPIRV_DIS} -DSPIRV_AS=${SPIRV_AS}
            -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/inexact.comp -DFLAGS=-D${fault}
            -DOUT=${CMAKE_CURRENT_BINARY_DIR}/${fault} -P ${S2VK_SHADER_DIR}/compile.cmake)
endforeach()
set_tests_properties(ShaderAudit.Refuses_CONTRACTED PROPERTIES PASS_REGULAR_EXPRESSION "contract:")
set_tests_properties(ShaderAudit.Refuses_POWER PROPERTIES PASS_REGULAR_EXPRESSION "Pow")
set_tests_properties(ShaderAudit.Refuses_DIVISION ShaderAudit.Refuses_ROUGH_DIVISION PROPERTIES
    PASS_REGULAR_EXPRESSION "uncorrected")

# lavapipe lacks VK_KHR_shader_fma, so no validation layer sees these.
find_program(SPIRV_VAL spirv-val REQUIRED)
foreach(shader convert convert_16bit checkpoints strips strips_16bit)
    add_test(NAME ShaderAudit.PromisedFmaIsValidIn_${shader}
        COMMAND ${SPIRV_VAL} --target-env vulkan1.3 ${PROJECT_BINARY_DIR}/shaders/${shader}_promised.spv)
endforeach()
