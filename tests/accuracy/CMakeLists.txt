s2vk_add_test(accuracy_test
    scoring.cpp folders_test.cpp pictures_test.cpp real_media_test.cpp stills_test.cpp
    video_test.cpp)
s2vk_link_command(accuracy_test)
target_link_libraries(accuracy_test PRIVATE s2vk_ffmpeg_support s2vk_test_support)
add_dependencies(accuracy_test ssimulacra2-vk)
set_target_properties(accuracy_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
