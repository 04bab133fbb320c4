set(sources child_process pipe this_process)
list(TRANSFORM sources APPEND _${S2VK_PLATFORM}.cpp)
add_cli_sources(platform ${sources})

if(WIN32)
    add_library(s2vk_manifest OBJECT manifest.rc)
    set_source_files_properties(manifest.rc PROPERTIES
        OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/manifest.xml)
    target_link_libraries(s2vk_cli INTERFACE $<TARGET_OBJECTS:s2vk_manifest>)
    add_dependencies(s2vk_cli s2vk_manifest)
endif()
