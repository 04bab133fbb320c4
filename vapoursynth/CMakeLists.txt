add_library(vapoursynth_plugin MODULE frame_picture.cpp plugin.cpp shared_scorer.cpp)
set_target_properties(vapoursynth_plugin PROPERTIES
    OUTPUT_NAME ssimulacra2_vk
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
    UNITY_BUILD ON)
target_include_directories(vapoursynth_plugin SYSTEM PRIVATE ${S2VK_VAPOURSYNTH_HEADERS})
target_compile_definitions(vapoursynth_plugin PRIVATE
    S2VK_VERSION_MAJOR=${PROJECT_VERSION_MAJOR} S2VK_VERSION_MINOR=${PROJECT_VERSION_MINOR})
target_link_libraries(vapoursynth_plugin PRIVATE s2vk_core)

s2vk_export_only(vapoursynth_plugin VapourSynthPluginInit2)

if(S2VK_TOOLCHAIN OR WIN32)
    # Python may already have loaded the system's older C++ library.
    target_link_options(vapoursynth_plugin PRIVATE -static-libstdc++ LINKER:--strip-all)
    add_custom_target(wheel
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/pack-wheel $<TARGET_FILE:vapoursynth_plugin>
            ${PROJECT_VERSION} ${S2VK_TOOLCHAIN}${S2VK_WINDOWS_LIBRARIES} ${S2VK_PACKAGE_FOLDER}
        DEPENDS vapoursynth_plugin
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        VERBATIM)
endif()
