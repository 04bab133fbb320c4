# Defines ssimulacra2_vk::ssimulacra2_vk, the shared library. With COMPONENTS static, it also
# defines ssimulacra2_vk::static.

include(${CMAKE_CURRENT_LIST_DIR}/shared.cmake)

if("static" IN_LIST ssimulacra2_vk_FIND_COMPONENTS)
    if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/static.cmake)
        include(CMakeFindDependencyMacro)
        find_dependency(hwy CONFIG)
        include(${CMAKE_CURRENT_LIST_DIR}/static.cmake)
    else()
        set(ssimulacra2_vk_FOUND FALSE)
        set(ssimulacra2_vk_NOT_FOUND_MESSAGE "This installation has no static library.")
    endif()
endif()
