add_executable(probe probe.cpp)
set_target_properties(probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_include_directories(probe SYSTEM PRIVATE ${S2VK_VAPOURSYNTH_HEADERS})
target_link_libraries(probe PRIVATE s2vk_cli crypt32)
