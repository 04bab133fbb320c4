find_package(CLI11 CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)

# The report's page, styles and scripts become one string in the program.
function(read_page_files variable)
    set(text "")
    foreach(path ${ARGN})
        file(READ ${path} part)
        string(APPEND text "${part}\n")
    endforeach()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

read_page_files(page report_page/page.html)
read_page_files(STYLES third_party/uplot/uPlot.min.css report_page/page.css)
read_page_files(CHART_LICENSE third_party/uplot/LICENSE)
read_page_files(CHART_LIBRARY third_party/uplot/uPlot.iife.min.js)
read_page_files(SCRIPTS report_page/common.js report_page/verdict.js report_page/charts.js
    report_page/comparison.js report_page/frames.js report_page/page.js)
string(CONFIGURE "${page}" page @ONLY)
file(CONFIGURE OUTPUT report_page.inc CONTENT "R\"page(@page@)page\"" @ONLY)

pkg_check_modules(ffnvcodec REQUIRED IMPORTED_TARGET ffnvcodec)
add_library(s2vk_frame_format OBJECT ../filter/frame_format.c ../filter/tags.c ../filter/unpack.c)
target_include_directories(s2vk_frame_format PUBLIC ../filter ../lib/include)
target_link_libraries(s2vk_frame_format PUBLIC s2vk_ffmpeg)

# Everything but the parsing of arguments, so that tests can link it. Its files are compiled in
# groups, since each would parse FFmpeg's headers or the JSON library again.
add_library(s2vk_cli STATIC)
set_target_properties(s2vk_cli PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
function(add_cli_sources group)
    target_sources(s2vk_cli PRIVATE ${ARGN})
    set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${group})
endfunction()
add_cli_sources(decode interruption.cpp leaving.cpp
    decode/cuda.cpp decode/decoder.cpp decode/demuxer.cpp decode/filter_graph.cpp
    decode/frame_index.cpp decode/hardware.cpp decode/input.cpp decode/libav.cpp
    decode/pipe_reader.cpp decode/planar.cpp decode/segment_decoder.cpp decode/survey.cpp
    decode/video_reader.cpp)
add_cli_sources(running
    scoring/board.cpp scoring/console.cpp scoring/gpus.cpp scoring/one_pass.cpp scoring/pacer.cpp
    scoring/planner.cpp scoring/scoring_queue.cpp scoring/shared_inspector.cpp
    scoring/split_run.cpp scoring/workers.cpp)
add_cli_sources(records logs/merge.cpp logs/record.cpp
    scoring/file_facts.cpp scoring/recorder.cpp scoring/score.cpp)
add_cli_sources(results actions.cpp devices.cpp table.cpp wording.cpp
    analysis/bd_rate.cpp analysis/bootstrap.cpp analysis/findings.cpp analysis/study.cpp
    results/html_report.cpp results/pictures.cpp results/plain_text.cpp)
target_include_directories(s2vk_cli PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(s2vk_cli PUBLIC s2vk_core s2vk_frame_format PRIVATE PkgConfig::ffnvcodec)

add_subdirectory(stills)

add_executable(ssimulacra2-vk main.cpp)
target_link_libraries(ssimulacra2-vk PRIVATE s2vk_cli CLI11::CLI11)
# Parsing arguments takes no time to run, and much to optimise.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
s2vk_relocate(ssimulacra2-vk ../lib)
