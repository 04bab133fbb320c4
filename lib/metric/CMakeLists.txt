target_sources(s2vk_core PRIVATE heat_map.cpp plan.cpp score.cpp)
