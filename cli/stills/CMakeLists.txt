pkg_check_modules(still_formats REQUIRED IMPORTED_TARGET
    libjpeg libpng libwebp libwebpdemux libjxl>=0.9 libjxl_cms libjxl_threads)
if(S2VK_HEIF_ENVIRONMENT)
    # Not by pkg-config: that environment's other libraries must not replace the toolchain's.
    set(heif_formats ${S2VK_HEIF_ENVIRONMENT}/lib/libavif.so ${S2VK_HEIF_ENVIRONMENT}/lib/libheif.so)
    target_include_directories(s2vk_cli SYSTEM PRIVATE ${S2VK_HEIF_ENVIRONMENT}/include)
else()
    pkg_check_modules(heif_formats REQUIRED IMPORTED_TARGET libavif libheif)
    set(heif_formats PkgConfig::heif_formats)
endif()

set(reading still.cpp still_file.cpp readers/avif.cpp readers/avif_rgb.cpp readers/ffmpeg.cpp
    readers/heic.cpp readers/jpeg.cpp readers/jxl.cpp readers/png.cpp readers/webp.cpp)
set(scoring animation.cpp compare.cpp options.cpp pairs.cpp playback.cpp results.cpp scoring.cpp)
foreach(group reading scoring)
    target_sources(s2vk_cli PRIVATE ${${group}})
    set_source_files_properties(${${group}} TARGET_DIRECTORY s2vk_cli
        PROPERTIES UNITY_GROUP still_${group})
endforeach()
# That libavif was built for an older dav1d than FFmpeg's, and a process can call only the one that
# it loads first. So FFmpeg's libraries come first, and libavif decodes with libaom.
target_link_libraries(s2vk_cli PRIVATE s2vk_ffmpeg PkgConfig::still_formats ${heif_formats})
target_compile_definitions(s2vk_cli PRIVATE
    S2VK_AVIF_CODEC=AVIF_CODEC_CHOICE_$<IF:$<BOOL:${S2VK_HEIF_ENVIRONMENT}>,AOM,AUTO>)
