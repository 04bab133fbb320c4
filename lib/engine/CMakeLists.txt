target_sources(s2vk_core PRIVATE
    api.cpp context.cpp cpu_backend.cpp pace.cpp race.cpp race_record.cpp referee.cpp)
s2vk_add_vulkan_sources(vulkan_scoring gpu.cpp self_check.cpp vulkan_backend.cpp)
