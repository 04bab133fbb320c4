# The patched FFmpeg: ffmpeg, ffprobe, and private shared libraries that the command uses too. They
# link our shared library, so a change to it rebuilds nothing here, and a change to the filter only
# compiles that and relinks.

set(S2VK_FFMPEG_OPTIONS "" CACHE STRING "More options for FFmpeg's configure, separated by spaces")
set(S2VK_FFMPEG_TREE ${PROJECT_BINARY_DIR}/ffmpeg/source)

block(PROPAGATE S2VK_FFMPEG_FILES)
    # FFmpeg's build cannot take a space in a path, and relative ones leave out the checkout's.
    file(RELATIVE_PATH pc_includedir ${S2VK_FFMPEG_TREE} ${PROJECT_SOURCE_DIR}/lib/include)
    file(RELATIVE_PATH pc_libdir ${S2VK_FFMPEG_TREE} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
    configure_file(${CMAKE_CURRENT_LIST_DIR}/ssimulacra2_vk.pc.in ffmpeg/ssimulacra2_vk.pc @ONLY)

    list(JOIN CMAKE_C_COMPILER_LAUNCHER " " launcher)
    string(STRIP "${launcher} ${CMAKE_C_COMPILER} ${CMAKE_C_COMPILER_ARG1}" compiler)
    string(STRIP "${CMAKE_CXX_COMPILER} ${CMAKE_CXX_COMPILER_ARG1}" cxx_compiler)
    separate_arguments(user_options UNIX_COMMAND "${S2VK_FFMPEG_OPTIONS}")
    set(options
        --cc=${compiler} --cxx=${cxx_compiler}
        --ar=${CMAKE_AR} --nm=${CMAKE_NM} --ranlib=${CMAKE_RANLIB} --strip=${CMAKE_STRIP}
        --disable-doc --disable-debug --disable-autodetect --disable-ffplay
        --enable-shared --disable-static --enable-gpl
        --enable-vulkan --enable-ffnvcodec --enable-cuda --enable-nvdec --enable-nvenc
        --enable-zlib --enable-libxml2 --enable-libdav1d --enable-libx264 --enable-libsvtav1
        --enable-libx265 --enable-libvpx --enable-libopus --enable-libjxl --enable-libwebp
        --enable-libzimg --enable-libssimulacra2-vk)
    set(environment --modify PKG_CONFIG_PATH=path_list_prepend:${PROJECT_BINARY_DIR}/ffmpeg)

    set(library_names avdevice avfilter avformat avcodec swresample swscale avutil)
    set(library_versions 63 12 63 63 7 10 61)
    set(programs ffmpeg${CMAKE_EXECUTABLE_SUFFIX} ffprobe${CMAKE_EXECUTABLE_SUFFIX})
    list(TRANSFORM programs PREPEND ${S2VK_FFMPEG_TREE}/ OUTPUT_VARIABLE built_programs)
    list(TRANSFORM programs PREPEND ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/)

    # Adds to the options, sets `libraries` and the commands in `placing` that put them there, and
    # links s2vk_ffmpeg to them.
    if(WIN32)
        include(cmake/windows/FFmpeg.cmake)
    else()
        include(cmake/FFmpegOnLinux.cmake)
    endif()

    file(GLOB_RECURSE inputs CONFIGURE_DEPENDS filter/* patches/* lib/include/*)
    add_custom_command(OUTPUT ${programs} ${libraries} ${import_libraries}
        COMMAND ${CMAKE_COMMAND} -E env ${environment} -- ${CMAKE_CURRENT_LIST_DIR}/build-ffmpeg
            ${S2VK_FFMPEG_TREE} ${options} ${user_options}
        COMMAND ${CMAKE_COMMAND} -E make_directory ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
        COMMAND ${CMAKE_COMMAND} -E copy ${built_programs} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
        ${placing}
        DEPENDS ${inputs} ${library_recipes} ${CMAKE_CURRENT_LIST_DIR}/build-ffmpeg
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        COMMENT "Building FFmpeg"
        USES_TERMINAL VERBATIM)
    add_custom_target(ffmpeg ALL DEPENDS ${programs})
    add_dependencies(ffmpeg ssimulacra2_vk ${prerequisites})
    set(S2VK_FFMPEG_FILES ${programs} ${libraries})

    target_include_directories(s2vk_ffmpeg SYSTEM INTERFACE ${S2VK_FFMPEG_TREE})
    add_dependencies(s2vk_ffmpeg ffmpeg)
endblock()
