target_sources(s2vk_core PRIVATE
    component_reader.cpp conversion.cpp format.cpp gamut.cpp linear_reader.cpp pixel_kernels.cpp
    resample_table.cpp sample_kernels.cpp settle.cpp tags.cpp thumbnail.cpp value_range.cpp
    xyb_reader.cpp)
