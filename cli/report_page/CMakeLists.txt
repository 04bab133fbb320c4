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

read_page_files(page page.html)
read_page_files(STYLES ../third_party/uplot/uPlot.min.css page.css)
read_page_files(CHART_LICENSE ../third_party/uplot/LICENSE)
read_page_files(CHART_LIBRARY ../third_party/uplot/uPlot.iife.min.js)
read_page_files(SCRIPTS text.js elements.js theme.js clip.js verdict.js totals.js chart.js
    rate_chart.js score_charts.js encodes.js head_to_head.js stage.js viewer.js page.js)
string(CONFIGURE "${page}" page @ONLY)
file(CONFIGURE OUTPUT report_page.inc CONTENT "R\"page(@page@)page\"" @ONLY)

add_cli_sources(page clip_data.cpp frame_choice.cpp html_report.cpp timeline.cpp)
add_cli_sources(page_pictures display.cpp drawing.cpp gallery.cpp rendering.cpp scored_frames.cpp)
target_sources(s2vk_cli PRIVATE page_text.cpp)
target_include_directories(s2vk_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
