# Each folder adds its sources to this one target; tests link it to reach the internals.
add_library(s2vk_core OBJECT)
set_target_properties(s2vk_core PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(s2vk_core PUBLIC . include)
target_compile_definitions(s2vk_core PRIVATE S2VK_VERSION="${PROJECT_VERSION}")
# Scores depend on every rounding, so the compiler may fuse nothing by itself.
target_compile_options(s2vk_core PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>)
target_link_libraries(s2vk_core PUBLIC hwy::hwy PkgConfig::lcms2 nlohmann_json::nlohmann_json Threads::Threads
    ${CMAKE_DL_LIBS})

foreach(folder base platform metric color alignment cpu workload vulkan engine report pairing session)
    add_subdirectory(${folder})
endforeach()

add_library(ssimulacra2_vk SHARED)
target_link_libraries(ssimulacra2_vk PRIVATE s2vk_core)
file(GLOB headers include/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(functions "")
foreach(header IN LISTS headers)
    file(READ ${header} text)
    string(REGEX MATCHALL "\nS2VK_API[^(]*" declarations "${text}")
    list(TRANSFORM declarations REPLACE ".*(s2vk_[a-z0-9_]+)$" "\\1")
    list(APPEND functions ${declarations})
endforeach()
s2vk_export_only(ssimulacra2_vk ${functions})
# The soname changes only with the layout of the C API's structs.
set_target_properties(ssimulacra2_vk PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0.2)
if(S2VK_TOOLCHAIN)
    # The program that loads it may already have loaded the system's older C++ library.
    target_link_options(ssimulacra2_vk PRIVATE -static-libstdc++
        $<$<CONFIG:Release>:LINKER:--strip-debug>)
endif()
s2vk_relocate(ssimulacra2_vk .)
add_library(ssimulacra2_vk::ssimulacra2_vk ALIAS ssimulacra2_vk)
set(S2VK_LIBRARIES ssimulacra2_vk)

# Hiding the static library's internals takes ELF's tools.
if(NOT WIN32)
    add_custom_command(OUTPUT ssimulacra2_vk.o
        COMMAND ${PROJECT_SOURCE_DIR}/cmake/prelink ${CMAKE_LINKER} ${CMAKE_NM} ${CMAKE_OBJCOPY}
            ssimulacra2_vk.o $<TARGET_OBJECTS:s2vk_core>
        DEPENDS s2vk_core $<TARGET_OBJECTS:s2vk_core>
        COMMAND_EXPAND_LISTS VERBATIM)
    add_library(ssimulacra2_vk_static STATIC ${CMAKE_CURRENT_BINARY_DIR}/ssimulacra2_vk.o)
    set_target_properties(ssimulacra2_vk_static PROPERTIES
        OUTPUT_NAME ssimulacra2_vk
        EXPORT_NAME static
        LINKER_LANGUAGE C)
    target_link_libraries(ssimulacra2_vk_static PRIVATE
        hwy::hwy lcms2 stdc++ m ${CMAKE_DL_LIBS} -pthread)
    list(APPEND S2VK_LIBRARIES ssimulacra2_vk_static)
    set(S2VK_STATIC_FLAGS "-lhwy -llcms2 -lstdc++ -lm -ldl -pthread" PARENT_SCOPE)
endif()

foreach(library IN LISTS S2VK_LIBRARIES)
    target_include_directories(${library} INTERFACE
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
endforeach()
set(S2VK_LIBRARIES ${S2VK_LIBRARIES} PARENT_SCOPE)
