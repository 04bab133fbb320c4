set(sources aligner.cpp brightness_reader.cpp common_thumbnail.cpp field_check.cpp pyramid.cpp
    placement_search.cpp)
target_sources(s2vk_core PRIVATE ${sources})
set_source_files_properties(${sources} TARGET_DIRECTORY s2vk_core PROPERTIES UNITY_GROUP alignment)
