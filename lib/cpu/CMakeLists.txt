target_sources(s2vk_core PRIVATE
    band_converter.cpp fir_step.cpp pair_scorer.cpp plane_stream.cpp recursion_step.cpp tally.cpp
    target.cpp)
