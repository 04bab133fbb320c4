find_package(GTest CONFIG REQUIRED)
include(GoogleTest)
include(${PROJECT_SOURCE_DIR}/cmake/TestVulkan.cmake)

# s2vk_add_test(NAME SOURCE...) builds one GoogleTest program that can reach the library's internals.
function(s2vk_add_test name)
    add_executable(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${name} PRIVATE s2vk_core GTest::gmock_main)
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${S2VK_TEST_ENVIRONMENT})
    # The label is the folder's name: `ctest -L engine`.
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME label)
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES LABELS ${label} TIMEOUT 900)
endfunction()

# Links the command's code. CMake's own run path would warn of the private copies of libraries.
function(s2vk_link_command name)
    target_link_libraries(${name} PRIVATE s2vk_cli)
    if(S2VK_TOOLCHAIN)
        set_target_properties(${name} PROPERTIES SKIP_BUILD_RPATH ON)
        target_link_options(${name} PRIVATE LINKER:-rpath=${S2VK_PRIVATE_LIBRARIES})
    endif()
endfunction()

set(folders support metric color cpu vulkan gpu_families engine report pairing ffmpeg_support bench)
if(S2VK_BUILD_COMMAND)
    list(APPEND folders filter cli page accuracy samples windows)
endif()
foreach(folder ${folders})
    add_subdirectory(${folder})
endforeach()
