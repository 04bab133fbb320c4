# Linux's part of FFmpeg.cmake.

add_subdirectory(cmake/lazy_libva)
set(prerequisites lazy_libva)

# OpenSSL's licence goes with version 3 of the GPL, and not with version 2.
list(APPEND options --enable-pthreads --enable-vaapi --enable-openssl --enable-version3
    --extra-ldflags=-Wl,-rpath-link=${pc_libdir}:${pc_libdir}/ssimulacra2_vk)
if(S2VK_TOOLCHAIN)
    list(APPEND options --extra-cflags=-I${S2VK_TOOLCHAIN}/include
        --extra-ldflags=-L${S2VK_TOOLCHAIN}/lib)
    list(APPEND environment --modify PATH=path_list_prepend:${S2VK_TOOLCHAIN}/bin)
endif()

foreach(name version IN ZIP_LISTS library_names library_versions)
    set(file lib${name}.so.${version})
    list(APPEND built_libraries ${S2VK_FFMPEG_TREE}/lib${name}/${file})
    list(APPEND libraries ${S2VK_PRIVATE_LIBRARIES}/${file})
    # By their paths alone, CMake would search for libraries that are not built yet.
    add_library(bundled::${name} SHARED IMPORTED)
    set_target_properties(bundled::${name} PROPERTIES
        IMPORTED_LOCATION ${S2VK_PRIVATE_LIBRARIES}/${file} IMPORTED_SONAME ${file})
    target_link_libraries(s2vk_ffmpeg INTERFACE bundled::${name})
endforeach()
target_link_options(s2vk_ffmpeg INTERFACE
    LINKER:-rpath-link=${S2VK_PRIVATE_LIBRARIES}:${CMAKE_LIBRARY_OUTPUT_DIRECTORY})

s2vk_relocate_command(relocate ../lib)
s2vk_relocate_command(relocate_libraries ..)
set(placing
    COMMAND ${relocate} ${programs}
    COMMAND ${CMAKE_COMMAND} -E copy ${built_libraries} ${S2VK_PRIVATE_LIBRARIES}
    COMMAND ${CMAKE_STRIP} ${libraries}
    COMMAND ${relocate_libraries} ${libraries})
