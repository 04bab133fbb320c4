#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "vulkan/variant.hpp"
#include "workload/workload.hpp"

namespace s2vk::test {

/// What a driver made of one pipeline.
struct Compiled {
    std::map<std::string, uint64_t> statistics; ///< By the driver's names.
    std::string assembly;
};

/// Changes a shader's SPIR-V on its way to the driver.
using Rewrite = std::function<void(std::span<uint32_t>)>;

/// Has the library make its pipelines for a workload on a driver's first device. They are returned
/// in the order in which it made them.
std::vector<Compiled> compile_pipelines(const std::string& driver, const Workload& workload,
                                        const vulkan::Variant& variant,
                                        const Rewrite& rewrite = {});

} // namespace s2vk::test
