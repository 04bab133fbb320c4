pkg_check_modules(zimg REQUIRED IMPORTED_TARGET zimg)

s2vk_add_test(color_tests conversion_test.cpp settle_test.cpp thumbnail_test.cpp zimg_test.cpp)
target_link_libraries(color_tests PRIVATE s2vk_test_support PkgConfig::zimg)
set_target_properties(color_tests PROPERTIES UNITY_BUILD ON)
