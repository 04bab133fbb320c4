find_package(CLI11 CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)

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
    set_source_files_properties(${ARGN} TARGET_DIRECTORY s2vk_cli PROPERTIES UNITY_GROUP ${group})
endfunction()
add_cli_sources(decode interruption.cpp leaving.cpp
    decode/chosen_frames.cpp decode/cuda.cpp decode/decoder.cpp decode/demuxer.cpp
    decode/filter_graph.cpp decode/frame_index.cpp decode/hardware.cpp decode/input.cpp
    decode/libav.cpp decode/pipe_reader.cpp decode/planar.cpp decode/segment_decoder.cpp
    decode/survey.cpp decode/video_reader.cpp)
add_cli_sources(running
    scoring/board.cpp scoring/console.cpp scoring/gpus.cpp scoring/one_pass.cpp
    scoring/other_metrics.cpp scoring/pacer.cpp scoring/planner.cpp scoring/scoring_queue.cpp
    scoring/shared_inspector.cpp scoring/split_run.cpp scoring/workers.cpp)
add_cli_sources(records logs/merge.cpp logs/record.cpp logs/single_input.cpp
    scoring/file_facts.cpp scoring/recorder.cpp scoring/score.cpp)
add_cli_sources(analysis
    analysis/bd_rate.cpp analysis/bootstrap.cpp analysis/caveats.cpp analysis/clips.cpp
    analysis/contests.cpp analysis/groups.cpp analysis/hull.cpp analysis/study.cpp
    analysis/summary.cpp analysis/verdict.cpp)
add_cli_sources(results actions.cpp devices.cpp table.cpp wording.cpp results/csv.cpp
    results/destination.cpp results/gate.cpp results/plain_text.cpp)
add_cli_sources(encoding encoding/ffmpeg_program.cpp encoding/footage.cpp encoding/recipe.cpp
    sweep/kept_encode.cpp sweep/sweep.cpp target/lossless_file.cpp target/other_streams.cpp
    target/sample.cpp target/search.cpp target/stretches.cpp target/target.cpp)
target_include_directories(s2vk_cli PUBLIC .)
target_link_libraries(s2vk_cli PUBLIC s2vk_core s2vk_frame_format PRIVATE PkgConfig::ffnvcodec)

add_subdirectory(platform)
add_subdirectory(report_page)
add_subdirectory(stills)

add_executable(ssimulacra2-vk main.cpp arguments/command_line.cpp arguments/options.cpp)
target_link_libraries(ssimulacra2-vk PRIVATE s2vk_cli CLI11::CLI11)
# Parsing arguments takes no time to run, and much to optimise.
target_compile_options(ssimulacra2-vk PRIVATE -O0)
set_target_properties(ssimulacra2-vk PROPERTIES UNITY_BUILD ON)
s2vk_relocate(ssimulacra2-vk ../lib)
