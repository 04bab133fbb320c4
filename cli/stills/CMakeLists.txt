pkg_check_modules(still_formats REQUIRED IMPORTED_TARGET
    libjpeg libpng libwebp libwebpdemux libjxl>=0.9 libjxl_cms libjxl_threads)
# Not by pkg-config: their environment's other libraries must not replace the toolchain's.
find_path(S2VK_AVIF_INCLUDE_DIR avif/avif.h HINTS ${S2VK_HEIF_ENVIRONMENT}/include REQUIRED)
find_path(S2VK_HEIF_INCLUDE_DIR libheif/heif.h HINTS ${S2VK_HEIF_ENVIRONMENT}/include REQUIRED)
find_library(S2VK_AVIF_LIBRARY avif HINTS ${S2VK_HEIF_ENVIRONMENT}/lib REQUIRED)
find_library(S2VK_HEIF_LIBRARY heif HINTS ${S2VK_HEIF_ENVIRONMENT}/lib REQUIRED)

set(reading still.cpp still_file.cpp readers/avif.cpp readers/avif_rgb.cpp readers/ffmpeg.cpp
    readers/heic.cpp readers/jpeg.cpp readers/jxl.cpp readers/png.cpp readers/webp.cpp)
set(scoring animation.cpp compare.cpp options.cpp pairs.cpp playback.cpp results.cpp scoring.cpp)
foreach(group reading scoring)
    target_sources(s2vk_cli PRIVATE ${${group}})
    set_source_files_properties(${${group}} TARGET_DIRECTORY s2vk_cli
        PROPERTIES UNITY_GROUP still_${group})
endforeach()
target_include_directories(s2vk_cli SYSTEM PRIVATE ${S2VK_AVIF_INCLUDE_DIR} ${S2VK_HEIF_INCLUDE_DIR})
# That libavif was built for an older dav1d than FFmpeg's, and a process can call only the one that
# it loads first. So FFmpeg's libraries come first, and libavif decodes with libaom.
target_link_libraries(s2vk_cli PRIVATE
    s2vk_ffmpeg PkgConfig::still_formats ${S2VK_AVIF_LIBRARY} ${S2VK_HEIF_LIBRARY})
target_compile_definitions(s2vk_cli PRIVATE
    S2VK_AVIF_CODEC=AVIF_CODEC_CHOICE_$<IF:$<BOOL:${S2VK_HEIF_ENVIRONMENT}>,AOM,AUTO>)
