#include "vulkan/driver.hpp"

#include <filesystem>
#include <format>
#include <fstream>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "platform/shared_library.hpp"

namespace s2vk::vulkan {
namespace {

// Never closed: drivers leave threads and exit handlers behind.
template <class Function>
Function find_function(const std::string& path, const char* name, const char* role) {
    try {
        return reinterpret_cast<Function>(platform::load_symbol(path, name));
    } catch (const std::runtime_error& error) {
        throw Error(S2VK_ERROR_DEVICE, std::format("no Vulkan {} ({})", role, error.what()));
    }
}

std::string library_named_by(const std::filesystem::path& manifest) {
    std::ifstream file(manifest);
    try {
        const std::filesystem::path library =
            nlohmann::json::parse(file).at("ICD").at("library_path").get<std::string>();
        // A bare name is for the dynamic linker to find.
        return (library.has_parent_path() ? manifest.parent_path() / library : library).string();
    } catch (const nlohmann::json::exception& error) {
        throw Error(S2VK_ERROR_DEVICE,
                    std::format("'{}' is not a Vulkan driver's manifest: {}", manifest.string(),
                                file.is_open() ? error.what() : "it cannot be opened"));
    }
}

} // namespace

PFN_vkGetInstanceProcAddr open_driver(const std::string& path) {
    if (path.empty()) {
        return find_function<PFN_vkGetInstanceProcAddr>(platform::vulkan_loader_name,
                                                        "vkGetInstanceProcAddr", "loader");
    }
    // Called with no loader between: a loader takes a chosen driver only through the environment,
    // which the whole process shares, or through an interface that older drivers lack.
    const std::string library = path.ends_with(".json") ? library_named_by(path) : path;
    uint32_t interface_version = 5; // the first in which a driver accepts any API version
    find_function<VkResult (*)(uint32_t*)>(library, "vk_icdNegotiateLoaderICDInterfaceVersion",
                                           "driver")(&interface_version);
    return find_function<PFN_vkGetInstanceProcAddr>(library, "vk_icdGetInstanceProcAddr", "driver");
}

} // namespace s2vk::vulkan
