s2vk_add_test(cli_test
    bd_rate_test.cpp command_test.cpp difference_test.cpp hardware_test.cpp inputs_test.cpp
    logs_test.cpp recipe_test.cpp search_test.cpp shards_test.cpp summary_test.cpp support.cpp
    sweep_test.cpp target_test.cpp web_server.cpp)
s2vk_link_command(cli_test)
find_package(OpenSSL 3 REQUIRED GLOBAL)
target_link_libraries(cli_test PRIVATE s2vk_ffmpeg_support OpenSSL::SSL)
target_compile_definitions(cli_test PRIVATE S2VK_OLD_LOGS="${CMAKE_CURRENT_SOURCE_DIR}/logs-0.1.0/")
# These tests mostly wait for the command.
target_compile_options(cli_test PRIVATE -O0)
add_dependencies(cli_test ssimulacra2-vk)
set_target_properties(cli_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
