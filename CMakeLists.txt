cmake_minimum_required(VERSION 3.25)
project(ssimulacra2_vk VERSION 0.2.0 LANGUAGES C CXX
    DESCRIPTION "SSIMULACRA 2 for video, on Vulkan or the CPU")

option(BUILD_TESTING "Build the tests and samples" ON)
option(S2VK_BUILD_COMMAND "Build the command, which needs FFmpeg's and the still formats' libraries" ON)
option(S2VK_BUILD_FFMPEG "Get, patch and build ffmpeg and ffprobe" OFF)
set(S2VK_TOOLCHAIN "" CACHE PATH "An environment made from environment.yml, to bundle libraries from")
set(S2VK_HEIF_ENVIRONMENT "" CACHE PATH "One made from cmake/heif-environment.yml, likewise")
set(S2VK_VAPOURSYNTH_HEADERS "" CACHE PATH "The folder of VapourSynth4.h, to build the plugin")
set(S2VK_PACKAGE_FOLDER ${PROJECT_BINARY_DIR}/packages CACHE PATH "Where packages are left")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-Wshadow>")

# The suffix of the files in lib/platform and cli/platform.
set(S2VK_PLATFORM posix)
if(WIN32)
    include(cmake/windows/Settings.cmake)
endif()

find_package(Threads REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(lcms2 REQUIRED IMPORTED_TARGET lcms2>=2.14)

include(GNUInstallDirs)
include(cmake/Exports.cmake)
include(cmake/Relocate.cmake)

add_subdirectory(lib)

# FFmpeg's libraries, for the command: the bundled ones, or the system's.
add_library(s2vk_ffmpeg INTERFACE)
if(S2VK_BUILD_FFMPEG)
    include(cmake/FFmpeg.cmake)
elseif(S2VK_BUILD_COMMAND)
    pkg_check_modules(libav REQUIRED IMPORTED_TARGET
        libavfilter libavformat libavcodec libswscale libavutil>=60.26)
    target_link_libraries(s2vk_ffmpeg INTERFACE PkgConfig::libav)
endif()

add_custom_target(programs)
add_dependencies(programs ${S2VK_LIBRARIES})
if(S2VK_BUILD_COMMAND)
    add_subdirectory(cli)
    add_dependencies(programs ssimulacra2-vk)
endif()
if(S2VK_BUILD_FFMPEG)
    add_dependencies(programs ffmpeg)
endif()

if(S2VK_VAPOURSYNTH_HEADERS)
    add_subdirectory(vapoursynth)
endif()

if(WIN32 AND S2VK_BUILD_COMMAND)
    add_subdirectory(tests/windows/probe EXCLUDE_FROM_ALL)
endif()

include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(samples)
    add_subdirectory(tests)
endif()
