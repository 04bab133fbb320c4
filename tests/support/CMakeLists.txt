# It calls into s2vk_core, which its users link.
add_library(s2vk_test_support STATIC check_values.cpp cpu_runs.cpp pictures.cpp scalar_model.cpp)
target_include_directories(s2vk_test_support PUBLIC ..
    $<TARGET_PROPERTY:s2vk_core,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_options(s2vk_test_support PRIVATE -ffp-contract=off)
target_link_libraries(s2vk_test_support PRIVATE hwy::hwy)
