s2vk_add_test(page_test browser.cpp page_test.cpp pictures_test.cpp reports.cpp scored_pair_test.cpp
    ../cli/support.cpp)
s2vk_link_command(page_test)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)
target_link_libraries(page_test PRIVATE s2vk_ffmpeg_support PkgConfig::webp)
# These tests mostly wait for the command and the browser.
target_compile_options(page_test PRIVATE -O0)
add_dependencies(page_test ssimulacra2-vk)
set_target_properties(page_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
