# The patched FFmpeg: ffmpeg, ffprobe, and private shared libraries that the command uses too. They
# link our shared library, so a change to it rebuilds nothing here, and a change to the filter only
# compiles that and relinks.

set(S2VK_FFMPEG_VERSION 9.0.2)
set(S2VK_FFMPEG_OPTIONS "" CACHE STRING "More options for FFmpeg's configure, separated by spaces")
set(S2VK_FFMPEG_TREE ${PROJECT_BINARY_DIR}/ffmpeg/source)

block()
    # FFmpeg's build cannot take a space in a path, and relative ones leave out the checkout's.
    file(RELATIVE_PATH pc_includedir ${S2VK_FFMPEG_TREE} ${PROJECT_SOURCE_DIR}/lib/include)
    file(RELATIVE_PATH pc_libdir ${S2VK_FFMPEG_TREE} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
    configure_file(${CMAKE_CURRENT_LIST_DIR}/ssimulacra2_vk.pc.in ffmpeg/ssimulacra2_vk.pc @ONLY)
    add_subdirectory(cmake/lazy_libva)

    list(JOIN CMAKE_C_COMPILER_LAUNCHER " " launcher)
    string(STRIP "${launcher} ${CMAKE_C_COMPILER}" compiler)
    separate_arguments(user_options UNIX_COMMAND "${S2VK_FFMPEG_OPTIONS}")
    set(options
        --cc=${compiler} --cxx=${CMAKE_CXX_COMPILER}
        --ar=${CMAKE_AR} --nm=${CMAKE_NM} --ranlib=${CMAKE_RANLIB} --strip=${CMAKE_STRIP}
        --disable-doc --disable-debug --disable-autodetect --disable-ffplay
        --enable-shared --disable-static --enable-gpl --enable-pthreads
        --enable-vulkan --enable-vaapi --enable-ffnvcodec --enable-cuda --enable-nvdec --enable-nvenc
        --enable-zlib --enable-libxml2 --enable-libdav1d --enable-libx264 --enable-libsvtav1
        --enable-libx265 --enable-libvpx --enable-libopus --enable-libjxl --enable-libwebp
        --enable-libzimg --enable-libssimulacra2-vk
        --extra-ldflags=-Wl,-rpath-link=${pc_libdir}:${pc_libdir}/ssimulacra2_vk)
    set(environment --modify PKG_CONFIG_PATH=path_list_prepend:${PROJECT_BINARY_DIR}/ffmpeg)
    if(S2VK_TOOLCHAIN)
        list(APPEND options --extra-cflags=-I${S2VK_TOOLCHAIN}/include
            --extra-ldflags=-L${S2VK_TOOLCHAIN}/lib)
        list(APPEND environment --modify PATH=path_list_prepend:${S2VK_TOOLCHAIN}/bin)
    endif()

    file(GLOB_RECURSE inputs CONFIGURE_DEPENDS filter/* patches/* lib/include/*)
    set(built ${S2VK_FFMPEG_TREE}/ffmpeg ${S2VK_FFMPEG_TREE}/ffprobe)
    set(programs ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ffmpeg ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ffprobe)
    set(libraries avdevice.so.63 avfilter.so.12 avformat.so.63 avcodec.so.63 swresample.so.7
        swscale.so.10 avutil.so.61)
    list(TRANSFORM libraries REPLACE "(.*)[.]so.*" "${S2VK_FFMPEG_TREE}/lib\\1/lib\\0"
        OUTPUT_VARIABLE built_libraries)
    list(TRANSFORM libraries PREPEND ${S2VK_PRIVATE_LIBRARIES}/lib)
    s2vk_relocate_command(relocate ../lib)
    s2vk_relocate_command(relocate_libraries ..)
    add_custom_command(OUTPUT ${programs} ${libraries}
        COMMAND ${CMAKE_COMMAND} -E env ${environment} -- ${CMAKE_CURRENT_LIST_DIR}/build-ffmpeg
            ${S2VK_FFMPEG_VERSION} ${S2VK_FFMPEG_TREE} ${options} ${user_options}
        COMMAND ${CMAKE_COMMAND} -E make_directory ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
        COMMAND ${CMAKE_COMMAND} -E copy ${built} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
        COMMAND ${relocate} ${programs}
        COMMAND ${CMAKE_COMMAND} -E copy ${built_libraries} ${S2VK_PRIVATE_LIBRARIES}
        COMMAND ${CMAKE_STRIP} ${libraries}
        COMMAND ${relocate_libraries} ${libraries}
        DEPENDS ${inputs} ${CMAKE_CURRENT_LIST_DIR}/build-ffmpeg
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        COMMENT "Building FFmpeg ${S2VK_FFMPEG_VERSION}"
        USES_TERMINAL VERBATIM)
    add_custom_target(ffmpeg ALL DEPENDS ${programs})
    add_dependencies(ffmpeg ssimulacra2_vk lazy_libva)

    target_include_directories(s2vk_ffmpeg SYSTEM INTERFACE ${S2VK_FFMPEG_TREE})
    # By their paths alone, CMake would search for libraries that are not built yet.
    foreach(library IN LISTS libraries)
        cmake_path(GET library FILENAME name)
        add_library(bundled::${name} SHARED IMPORTED)
        set_target_properties(bundled::${name} PROPERTIES
            IMPORTED_LOCATION ${library} IMPORTED_SONAME ${name})
        target_link_libraries(s2vk_ffmpeg INTERFACE bundled::${name})
    endforeach()
    target_link_options(s2vk_ffmpeg INTERFACE
        LINKER:-rpath-link=${S2VK_PRIVATE_LIBRARIES}:${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
    add_dependencies(s2vk_ffmpeg ffmpeg)
endblock()
