include(CMakePackageConfigHelpers)

# S2VK_BUNDLED gets what cmake/pack-source must add to the project's own source.
block(PROPAGATE S2VK_BUNDLED)
    set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/ssimulacra2_vk)

    install(TARGETS ssimulacra2_vk EXPORT shared INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY lib/include/ TYPE INCLUDE)
    install(EXPORT shared NAMESPACE ssimulacra2_vk:: DESTINATION ${package_dir})
    write_basic_package_version_file(install/ssimulacra2_vk-config-version.cmake
        COMPATIBILITY SameMajorVersion)
    install(FILES cmake/ssimulacra2_vk-config.cmake
        ${PROJECT_BINARY_DIR}/install/ssimulacra2_vk-config-version.cmake DESTINATION ${package_dir})

    file(RELATIVE_PATH to_includedir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
        ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    set(pc_includedir "\${pcfiledir}/${to_includedir}")
    set(pc_libdir "\${pcfiledir}/..")
    configure_file(cmake/ssimulacra2_vk.pc.in install/ssimulacra2_vk.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/install/ssimulacra2_vk.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

    if(WIN32)
        include(cmake/windows/Install.cmake)
    else()
        include(cmake/InstallOnLinux.cmake)
    endif()

    if(S2VK_BUILD_FFMPEG)
        list(PREPEND S2VK_BUNDLED ffmpeg)
        install(FILES ${S2VK_FFMPEG_TREE}/COPYING.GPLv2 ${S2VK_FFMPEG_TREE}/COPYING.GPLv3
            ${S2VK_FFMPEG_TREE}/LICENSE.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/LICENSES/ffmpeg)
    endif()
    install(FILES README.md CHANGELOG.md LICENSE.md TYPE DOC)
    install(DIRECTORY LICENSES docs samples TYPE DOC USE_SOURCE_PERMISSIONS)
    install(FILES cli/third_party/uplot/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR}/LICENSES/uplot)
endblock()
