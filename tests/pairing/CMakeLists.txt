s2vk_add_test(pairing_test clock_test.cpp made_up_video.cpp property_test.cpp session_test.cpp)
set_target_properties(pairing_test PROPERTIES UNITY_BUILD ON)
