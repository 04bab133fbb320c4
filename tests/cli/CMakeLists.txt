s2vk_add_test(cli_test
    bd_rate_test.cpp command_test.cpp difference_test.cpp logs_test.cpp page_test.cpp
    shards_test.cpp support.cpp)
target_link_libraries(cli_test PRIVATE s2vk_cli s2vk_ffmpeg_support)
add_dependencies(cli_test ssimulacra2-vk)
set_target_properties(cli_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
