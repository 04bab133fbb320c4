# Highway reads each of these once for every instruction set, so they cannot join a unity group.
target_sources(s2vk_core PRIVATE pixel_kernels.cpp sample_kernels.cpp thumbnail.cpp)

set(sources component_reader.cpp conversion.cpp format.cpp gamut.cpp linear_reader.cpp
    profile.cpp resample_table.cpp settle.cpp tags.cpp value_range.cpp xyb_reader.cpp)
target_sources(s2vk_core PRIVATE ${sources})
set_source_files_properties(${sources} TARGET_DIRECTORY s2vk_core PROPERTIES UNITY_GROUP color)
