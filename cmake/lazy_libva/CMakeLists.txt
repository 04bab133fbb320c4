find_library(S2VK_LIBVA va REQUIRED)
execute_process(COMMAND ${CMAKE_NM} -D --defined-only ${S2VK_LIBVA} OUTPUT_VARIABLE symbols
    COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " T va[A-Z][A-Za-z0-9]*" functions "${symbols}")
list(REMOVE_DUPLICATES functions)
list(TRANSFORM functions REPLACE " T (.*)" "FUNCTION(\\1)\n")
string(CONCAT functions ${functions})
file(CONFIGURE OUTPUT functions.inc CONTENT "${functions}")

add_library(lazy_libva SHARED lazy_libva.cpp)
set_target_properties(lazy_libva PROPERTIES
    OUTPUT_NAME lazy_va LIBRARY_OUTPUT_DIRECTORY ${S2VK_PRIVATE_LIBRARIES})
target_include_directories(lazy_libva PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(lazy_libva PRIVATE ${CMAKE_DL_LIBS})
s2vk_relocate(lazy_libva ..)

# What FFmpeg's configure finds in place of libva's own files.
foreach(name libva libva-drm)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/ffmpeg/${name}.pc CONTENT
        "Name: ${name}\nDescription: libva, opened on first use\nVersion: 1.24.0\n\
Libs: -L${pc_libdir}/ssimulacra2_vk -llazy_va\n")
endforeach()
