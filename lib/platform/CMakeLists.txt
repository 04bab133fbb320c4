target_sources(s2vk_core PRIVATE folders.cpp)
