# Run paths. Whatever is built with the toolchain finds its libraries relative to itself, in
# <libdir>/ssimulacra2_vk, where no other program looks.

set(S2VK_PRIVATE_LIBRARIES ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/ssimulacra2_vk)
# With the linker's list of inputs, Ninja would take a relocated library for a stale one.
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)

# Gives the command that relocates the files added to it. LIBDIR is relative to those files.
function(s2vk_relocate_command result libdir)
    find_program(S2VK_PATCHELF patchelf REQUIRED)
    set(runpath $ORIGIN/${libdir}/ssimulacra2_vk)
    # A library's own folder may be the system's, or hold another Vulkan loader.
    if(NOT libdir STREQUAL ".")
        string(APPEND runpath :$ORIGIN/${libdir})
    endif()
    set(${result} ${PROJECT_SOURCE_DIR}/cmake/relocate --patchelf=${S2VK_PATCHELF}
        --toolchain=${S2VK_TOOLCHAIN} --also=${S2VK_HEIF_ENVIRONMENT}
        ${S2VK_PRIVATE_LIBRARIES} ${runpath} PARENT_SCOPE)
endfunction()

# Relocates a target after each link. Call it in the folder that defines the target.
function(s2vk_relocate target libdir)
    if(S2VK_TOOLCHAIN)
        s2vk_relocate_command(relocate ${libdir})
        set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
        add_custom_command(TARGET ${target} POST_BUILD COMMAND ${relocate} $<TARGET_FILE:${target}>
            VERBATIM)
    endif()
endfunction()
