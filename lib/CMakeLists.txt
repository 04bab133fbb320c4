# Each folder adds its sources to this one target; tests link it to reach the internals.
add_library(s2vk_core OBJECT)
set_target_properties(s2vk_core PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(s2vk_core PUBLIC . include)
target_compile_definitions(s2vk_core PRIVATE S2VK_VERSION="${PROJECT_VERSION}")
# Scores depend on every rounding, so the compiler may fuse nothing by itself.
target_compile_options(s2vk_core PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>)
target_link_libraries(s2vk_core PUBLIC hwy::hwy nlohmann_json::nlohmann_json Threads::Threads
    ${CMAKE_DL_LIBS})

foreach(folder base metric color cpu vulkan engine report)
    add_subdirectory(${folder})
endforeach()

add_library(ssimulacra2_vk SHARED)
target_link_libraries(ssimulacra2_vk PRIVATE s2vk_core)
target_include_directories(ssimulacra2_vk INTERFACE include)
