# Windows' part of ../FFmpeg.cmake. Schannel is the system's own TLS, with its trust store.

list(APPEND options --enable-cross-compile --target-os=mingw32 --arch=x86_64
    --cross-prefix=$ENV{CROSS_PREFIX} --pkg-config=pkg-config --pkg-config-flags=--static
    --host-cc=$ENV{HOST_CC} --optflags=-O2 --extra-libs=-lstdc++
    --enable-w32threads --enable-schannel --enable-d3d11va --disable-filter=gfxcapture)
list(APPEND environment STATIC_LIBRARY_RECIPES=${S2VK_WINDOWS_LIBRARIES}/recipes)
file(GLOB library_recipes ${S2VK_WINDOWS_LIBRARIES}/recipes/*)

foreach(name version IN ZIP_LISTS library_names library_versions)
    list(APPEND built_libraries ${S2VK_FFMPEG_TREE}/lib${name}/${name}-${version}.dll)
    list(APPEND libraries ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name}-${version}.dll)
    list(APPEND import_libraries ${S2VK_FFMPEG_TREE}/lib${name}/lib${name}.dll.a)
endforeach()
target_link_libraries(s2vk_ffmpeg INTERFACE ${import_libraries})

set(placing COMMAND ${CMAKE_COMMAND} -E copy ${built_libraries} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
