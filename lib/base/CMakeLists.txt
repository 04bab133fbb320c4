target_sources(s2vk_core PRIVATE thread_pool.cpp)
