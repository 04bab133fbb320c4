s2vk_add_test(filter_test
    changes_test.cpp
    color_test.cpp
    commands_test.cpp
    fixture.cpp
    formats_test.cpp
    inputs_test.cpp
    outputs_test.cpp
    pairing_test.cpp
    running_test.cpp
    timing_test.cpp
    vulkan_frames_test.cpp)
target_link_libraries(filter_test PRIVATE s2vk_ffmpeg_support)
set_target_properties(filter_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# These tests only wait for ffmpeg.
target_compile_options(filter_test PRIVATE -O0)

add_library(no_loader MODULE no_loader.cpp)
set_target_properties(no_loader PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(no_loader PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(filter_test no_loader s2vk_interposer)
target_compile_definitions(filter_test PRIVATE
    NO_LOADER_LIBRARY="$<TARGET_FILE:no_loader>"
    INTERPOSER_LIBRARY="$<TARGET_FILE:s2vk_interposer>")
