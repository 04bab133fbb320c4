target_sources(s2vk_core PRIVATE plan.cpp score.cpp)
