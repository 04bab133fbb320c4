target_sources(s2vk_core PRIVATE guard.cpp thread_pool.cpp)
