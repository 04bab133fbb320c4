target_sources(s2vk_core PRIVATE conversion.cpp format.cpp gamut.cpp resample_table.cpp settle.cpp
    tags.cpp value_range.cpp)
