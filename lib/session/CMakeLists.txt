set(sources inspector.cpp notes.cpp scorer.cpp session.cpp session_api.cpp)
target_sources(s2vk_core PRIVATE ${sources})
set_source_files_properties(${sources} TARGET_DIRECTORY s2vk_core PROPERTIES UNITY_GROUP session)
