s2vk_add_test(samples_test samples_test.cpp)
target_link_libraries(samples_test PRIVATE s2vk_ffmpeg_support)
target_compile_definitions(samples_test PRIVATE
    S2VK_SAMPLE_SCRIPTS="${PROJECT_SOURCE_DIR}/samples"
    S2VK_SAMPLE_PROGRAMS="${PROJECT_BINARY_DIR}/samples")
add_dependencies(samples_test host_frames borrowed_device)
