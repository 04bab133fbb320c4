# Windows' part of ../Install.cmake. The programs and their DLLs share bin/.

if(S2VK_BUILD_COMMAND)
    install(TARGETS ssimulacra2-vk)
endif()
if(S2VK_BUILD_FFMPEG)
    install(PROGRAMS ${S2VK_FFMPEG_FILES} TYPE BIN)
endif()
install(DIRECTORY ${S2VK_WINDOWS_LIBRARIES}/licenses/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/LICENSES)
file(GLOB S2VK_BUNDLED RELATIVE ${S2VK_WINDOWS_LIBRARIES}/recipes ${S2VK_WINDOWS_LIBRARIES}/recipes/*)
