# Linux's part of Install.cmake. The programs live together in a private folder, so that their ffmpeg
# does not shadow the system's. bin/ gets links with names of our own.

set(program_dir ${CMAKE_INSTALL_LIBEXECDIR}/ssimulacra2_vk)
set(full_program_dir ${CMAKE_INSTALL_FULL_LIBEXECDIR}/ssimulacra2_vk)

# The static library is a component of its own because the bundled packages leave it out:
# it links only with the Highway, lcms2 and the C++ library that it was built with.
install(TARGETS ssimulacra2_vk_static EXPORT static ARCHIVE COMPONENT static
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT static NAMESPACE ssimulacra2_vk:: DESTINATION ${package_dir} COMPONENT static)

file(RELATIVE_PATH to_libdir ${full_program_dir} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH to_programs ${CMAKE_INSTALL_FULL_BINDIR} ${full_program_dir})
set(programs "")
set(link_names "")
if(S2VK_BUILD_COMMAND)
    set_target_properties(ssimulacra2-vk PROPERTIES INSTALL_RPATH $ORIGIN/${to_libdir})
    install(TARGETS ssimulacra2-vk DESTINATION ${program_dir})
    list(APPEND programs ssimulacra2-vk)
    list(APPEND link_names ssimulacra2-vk)
endif()
if(S2VK_BUILD_FFMPEG)
    install(PROGRAMS ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ffmpeg
        ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ffprobe DESTINATION ${program_dir})
    list(APPEND programs ffmpeg ffprobe)
    list(APPEND link_names ssimulacra2-ffmpeg ssimulacra2-ffprobe)
endif()
foreach(program name IN ZIP_LISTS programs link_names)
    set(link ${PROJECT_BINARY_DIR}/install/${name})
    file(CREATE_LINK ${to_programs}/${program} ${link} SYMBOLIC)
    install(FILES ${link} TYPE BIN)
    if(S2VK_TOOLCHAIN OR S2VK_BUILD_FFMPEG)
        s2vk_relocate_command(relocate ${to_libdir})
        list(JOIN relocate "]] [[" words)
        install(CODE "set(folder [[${program_dir}]])
            cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}\")
            execute_process(COMMAND [[${words}]] \"\$ENV{DESTDIR}\${folder}/${program}\"
                COMMAND_ERROR_IS_FATAL ANY)")
    endif()
endforeach()

if(S2VK_TOOLCHAIN)
    install(DIRECTORY ${S2VK_PRIVATE_LIBRARIES} TYPE LIB)
    install(DIRECTORY ${S2VK_TOOLCHAIN}/share/licenses/libstdc++
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/LICENSES)
    # Each bundled library's licence comes from the package that it was installed from.
    foreach(package aom cli11 dav1d ffnvcodec-headers lcms2 libavif16 libbrotlicommon libdav1d7
            libde265 libheif libhwy libiconv libjpeg-turbo libjxl liblzma libopus libpng libstdcxx
            libva libvpx libvulkan-headers libwebp-base libxml2-16 libzlib nlohmann_json openssl
            rav1e svt-av1 x264 x265 zimg)
        file(GLOB record ${S2VK_TOOLCHAIN}/conda-meta/${package}-[0-9]*.json)
        if(NOT record)
            file(GLOB record ${S2VK_HEIF_ENVIRONMENT}/conda-meta/${package}-[0-9]*.json)
        endif()
        if(NOT record)
            continue() # the system's, which is not bundled
        endif()
        file(READ ${record} record)
        string(JSON unpacked GET "${record}" extracted_package_dir)
        list(APPEND S2VK_BUNDLED ${unpacked})
        install(DIRECTORY ${unpacked}/info/licenses/
            DESTINATION ${CMAKE_INSTALL_DOCDIR}/LICENSES/${package} OPTIONAL)
    endforeach()
    # The very commit that conda-forge builds, in another archive.
    list(PREPEND S2VK_BUNDLED x264)
endif()

# Debian looks for this under the package's own name.
install(FILES LICENSE.md DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/ssimulacra2-vk RENAME copyright)
