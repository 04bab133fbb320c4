target_sources(s2vk_core PRIVATE
    log.cpp log_api.cpp output_file.cpp row.cpp run_log.cpp settings.cpp statistics.cpp text.cpp
    totals.cpp)
# The JSON library is slow to compile.
set_source_files_properties(log.cpp log_api.cpp run_log.cpp settings.cpp totals.cpp
    TARGET_DIRECTORY s2vk_core PROPERTIES UNITY_GROUP report)
