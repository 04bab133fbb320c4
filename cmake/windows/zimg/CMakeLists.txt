# Builds zimg, in whose tree it is put. zimg's own build needs the autotools.
cmake_minimum_required(VERSION 3.25)
project(zimg VERSION 3.0.5 LANGUAGES CXX)

file(GLOB_RECURSE sources src/zimg/*.cpp)
add_library(zimg ${sources})
target_include_directories(zimg PRIVATE src/zimg)
target_compile_definitions(zimg PRIVATE ZIMG_X86)
set(suffixes avx f16c_ivb avx2)
set(instructions -mavx "-mavx -mf16c" "-mavx2 -mf16c -mfma")
foreach(suffix flags IN ZIP_LISTS suffixes instructions)
    file(GLOB_RECURSE kernels src/zimg/*${suffix}.cpp)
    set_source_files_properties(${kernels} PROPERTIES COMPILE_FLAGS ${flags})
endforeach()

file(CONFIGURE OUTPUT zimg.pc CONTENT "Name: zimg\nDescription: Scaling and colour conversion
Version: ${PROJECT_VERSION}\nCflags: -I${CMAKE_INSTALL_PREFIX}/include\nLibs: -lzimg -lstdc++\n")
install(TARGETS zimg)
install(FILES src/zimg/api/zimg.h TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/zimg.pc DESTINATION lib/pkgconfig)
