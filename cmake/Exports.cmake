# s2vk_export_only(TARGET FUNCTION...): hidden visibility alone would still export the standard
# library's templates, and on Windows whatever the static libraries hold.
function(s2vk_export_only target)
    set(stem ${CMAKE_CURRENT_BINARY_DIR}/${target})
    if(WIN32)
        list(JOIN ARGN "\n" names)
        file(CONFIGURE OUTPUT ${stem}.def CONTENT "EXPORTS\n${names}\n")
        target_sources(${target} PRIVATE ${stem}.def)
    else()
        file(CONFIGURE OUTPUT ${stem}.map CONTENT "{ global: ${ARGN}; local: *; };\n")
        target_link_options(${target} PRIVATE LINKER:--version-script=${stem}.map LINKER:--no-undefined)
        set_target_properties(${target} PROPERTIES LINK_DEPENDS ${stem}.map)
    endif()
endfunction()
