add_library(s2vk_ffmpeg_support STATIC files.cpp process.cpp programs.cpp)
target_include_directories(s2vk_ffmpeg_support PUBLIC ..)
target_link_libraries(s2vk_ffmpeg_support PUBLIC nlohmann_json::nlohmann_json)
set_source_files_properties(programs.cpp PROPERTIES
    COMPILE_DEFINITIONS S2VK_DEFAULT_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
set_property(SOURCE programs.cpp APPEND PROPERTY
    COMPILE_DEFINITIONS S2VK_OUTSIDE_TOOLS="${PROJECT_SOURCE_DIR}/tests/outside-tools")
