#pragma once

// The loader is opened at run time, and the parts of Vulkan-Hpp left out halve its compile time.
#define VK_NO_PROTOTYPES
#define VULKAN_HPP_ENABLE_DYNAMIC_LOADER_TOOL 0
#define VULKAN_HPP_NO_CONSTRUCTORS
#define VULKAN_HPP_NO_SETTERS
#define VULKAN_HPP_NO_SMART_HANDLE
#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
// GCC gives up on this warning in so long a file, and says so at length.
#pragma GCC diagnostic ignored "-Wmisleading-indentation"
#include <vulkan/vulkan_raii.hpp>
