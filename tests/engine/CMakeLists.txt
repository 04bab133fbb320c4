s2vk_add_test(engine_tests
    api_test.cpp drivers_test.cpp faults_test.cpp geometry_test.cpp pace_test.cpp
    picture_layout_test.cpp profile_test.cpp race_test.cpp referee_test.cpp scores_test.cpp)
set_target_properties(engine_tests PROPERTIES UNITY_BUILD ON)
target_link_libraries(engine_tests PRIVATE s2vk_test_support)
add_dependencies(engine_tests s2vk_interposer)
