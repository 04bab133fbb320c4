# It runs on Linux and starts the Windows package's programs under Wine. Not for ctest, since it
# needs that package: .ci/windows runs it.
add_executable(windows_test EXCLUDE_FROM_ALL package_test.cpp ../cli/web_server.cpp)
set_target_properties(windows_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(windows_test PRIVATE s2vk_ffmpeg_support GTest::gmock_main OpenSSL::SSL)
target_compile_options(windows_test PRIVATE -O0)
