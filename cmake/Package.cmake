# For Linux, a relocatable tarball and a .deb with the same files, which need only glibc from the
# system. For Windows, a zip.

if(WIN32)
    set(CPACK_GENERATOR ZIP)
    set(S2VK_PACKAGE_NAME ssimulacra2_vk-${PROJECT_VERSION}-windows-x64)
else()
    set(CPACK_GENERATOR TXZ DEB)
    set(S2VK_PACKAGE_NAME ssimulacra2_vk-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
endif()
set(CPACK_PACKAGE_FILE_NAME ${S2VK_PACKAGE_NAME})
set(CPACK_PACKAGE_DIRECTORY ${S2VK_PACKAGE_FOLDER})
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} Unspecified /)
set(CPACK_PACKAGE_DESCRIPTION "The ssimulacra2-vk command, the library, and an ffmpeg and ffprobe
with the ssimulacra2_vk filter, installed as ssimulacra2-ffmpeg and ssimulacra2-ffprobe.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_PACKAGE_NAME ssimulacra2-vk)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE arm64)
else()
    set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE amd64)
endif()
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The ssimulacra2_vk project")
set(CPACK_DEBIAN_PACKAGE_SECTION video)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.28)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libvulkan1)

include(CPack)

add_custom_target(corresponding_source
    COMMAND cmake/pack-source ${S2VK_PACKAGE_FOLDER}/${S2VK_PACKAGE_NAME}-source.tar ${S2VK_BUNDLED}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    USES_TERMINAL VERBATIM)
