target_sources(s2vk_core PRIVATE
    log.cpp log_api.cpp output_file.cpp row.cpp settings.cpp statistics.cpp text.cpp)
