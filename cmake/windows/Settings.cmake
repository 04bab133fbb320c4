# What every target needs on Windows.

# GCC there keeps AVX vectors in stack slots that it does not align (its bug 54412), which crashes.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang OR NOT MINGW)
    message(FATAL_ERROR "The Windows build needs Clang with MinGW-w64; use ./run package windows")
endif()
enable_language(RC)
set(S2VK_PLATFORM windows)
set(S2VK_WINDOWS_LIBRARIES "" CACHE PATH "What cmake/windows/build-libraries has built")
add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX NOGDI)

# Names that both MinGW's and Microsoft's tools look for.
set(CMAKE_SHARED_LIBRARY_PREFIX "")
set(CMAKE_SHARED_MODULE_PREFIX "")
set(CMAKE_IMPORT_LIBRARY_PREFIX "")
set(CMAKE_IMPORT_LIBRARY_SUFFIX .lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
