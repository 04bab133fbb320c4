find_package(CLI11 CONFIG REQUIRED)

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

# Everything but the parsing of arguments, so that tests can link it.
add_library(s2vk_cli STATIC
    actions.cpp devices.cpp table.cpp wording.cpp
    analysis/bd_rate.cpp analysis/bootstrap.cpp analysis/findings.cpp analysis/study.cpp
    ffmpeg/commands.cpp ffmpeg/process.cpp ffmpeg/video_file.cpp
    logs/merge.cpp logs/record.cpp
    results/html_report.cpp results/pictures.cpp results/plain_text.cpp
    scoring/console.cpp scoring/jobs.cpp scoring/messages.cpp scoring/score.cpp
    scoring/segments.cpp)
target_include_directories(s2vk_cli PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(s2vk_cli PUBLIC s2vk_core)
# Half of these would each compile the JSON library again.
set_target_properties(s2vk_cli PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_executable(ssimulacra2-vk main.cpp)
target_link_libraries(ssimulacra2-vk PRIVATE s2vk_cli CLI11::CLI11)
# Parsing arguments takes no time to run, and much to optimise.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
s2vk_relocate(ssimulacra2-vk ../lib)
