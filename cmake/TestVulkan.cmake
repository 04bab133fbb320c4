# Writes the script that ctest reads before any test. It points Vulkan at lavapipe, the validation
# layers and a loader, so that tests behave alike with and without a GPU or system Vulkan packages.
# Setting VK_DRIVER_FILES runs them on another driver.

find_file(S2VK_LAVAPIPE_MANIFEST NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json
    PATH_SUFFIXES share/vulkan/icd.d)
find_file(S2VK_VALIDATION_MANIFEST VkLayer_khronos_validation.json
    PATH_SUFFIXES share/vulkan/explicit_layer.d)
find_library(S2VK_VALIDATION_LAYER VkLayer_khronos_validation)
find_library(S2VK_VULKAN_LOADER libvulkan.so.1)

set(folder ${PROJECT_BINARY_DIR}/tests/vulkan-runtime)
set(script "")
file(MAKE_DIRECTORY ${folder})
if(S2VK_LAVAPIPE_MANIFEST)
    string(APPEND script "if(NOT DEFINED ENV{VK_DRIVER_FILES})\n"
        "    set(ENV{VK_DRIVER_FILES} [[${S2VK_LAVAPIPE_MANIFEST}]])\nendif()\n")
endif()
if(S2VK_VALIDATION_MANIFEST AND S2VK_VALIDATION_LAYER)
    # The stock manifest names its library without a folder.
    file(READ ${S2VK_VALIDATION_MANIFEST} manifest)
    string(JSON manifest SET "${manifest}" layer library_path "\"${S2VK_VALIDATION_LAYER}\"")
    file(WRITE ${folder}/validation.json "${manifest}")
    string(APPEND script "set(ENV{VK_LAYER_PATH} [[${folder}]])\n")
endif()
if(S2VK_VULKAN_LOADER)
    file(CREATE_LINK ${S2VK_VULKAN_LOADER} ${folder}/libvulkan.so.1 SYMBOLIC)
    string(APPEND script "set(ENV{LD_LIBRARY_PATH} [[${folder}]])\n")
endif()

set(S2VK_TEST_ENVIRONMENT ${PROJECT_BINARY_DIR}/tests/environment.cmake)
file(WRITE ${S2VK_TEST_ENVIRONMENT} "${script}")
