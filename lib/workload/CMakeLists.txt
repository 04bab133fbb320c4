target_sources(s2vk_core PRIVATE picture_layout.cpp trial.cpp workload.cpp)
