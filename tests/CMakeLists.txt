find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

# s2vk_add_test(NAME SOURCE...) builds one GoogleTest program that can reach the library's internals.
function(s2vk_add_test name)
    add_executable(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${name} PRIVATE s2vk_core GTest::gmock_main)
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST)
endfunction()

foreach(folder support metric color cpu vulkan engine report filter cli bench)
    add_subdirectory(${folder})
endforeach()
