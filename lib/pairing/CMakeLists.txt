set(sources clock.cpp evidence.cpp matcher.cpp pairer.cpp references.cpp shift_search.cpp
    step_check.cpp thumbnail.cpp)
target_sources(s2vk_core PRIVATE ${sources})
set_source_files_properties(${sources} TARGET_DIRECTORY s2vk_core PROPERTIES UNITY_GROUP pairing)
