#include "vulkan/kernel.hpp"

#include <format>
#include <fstream>
#include <iterator>
#include <random>

#include "platform/folders.hpp"

namespace s2vk::vulkan {
namespace {

/// Every format adds pipelines, so a cache past this size starts afresh.
constexpr uintmax_t max_cache_bytes = 16 << 20;

std::filesystem::path cache_path(const Device& device) {
    const std::filesystem::path folder = platform::cache_folder();
    if (folder.empty()) {
        return {};
    }
    const auto properties = device.properties();
    return folder / std::format("{:x}-{:x}.pipelines", properties.vendorID, properties.deviceID);
}

std::vector<uint8_t> read_cache(const std::filesystem::path& path) {
    std::error_code missing;
    if (std::filesystem::file_size(path, missing) > max_cache_bytes) {
        return {};
    }
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

} // namespace

void Constants::set_bits(uint32_t id, uint32_t bits) {
    entries_.push_back({.constantID = id,
                        .offset = static_cast<uint32_t>(values_.size() * sizeof bits),
                        .size = sizeof bits});
    values_.push_back(bits);
}

vk::SpecializationInfo Constants::info() const {
    return {.mapEntryCount = static_cast<uint32_t>(entries_.size()),
            .pMapEntries = entries_.data(),
            .dataSize = values_.size() * sizeof(uint32_t),
            .pData = values_.data()};
}

PipelineCache::PipelineCache(const Device& device)
    : path_(cache_path(device)), saved_(read_cache(path_)),
      cache_(device.handle(), {.initialDataSize = saved_.size(), .pInitialData = saved_.data()}) {}

void PipelineCache::save() {
    std::vector<uint8_t> data = cache_.getData();
    if (path_.empty() || data.size() == saved_.size()) {
        return;
    }
    saved_ = std::move(data);

    // Written aside and renamed, so that no other process reads half a file.
    std::error_code ignored;
    std::filesystem::create_directories(path_.parent_path(), ignored);
    const std::string draft = std::format("{}.{:x}", path_.string(), std::random_device()());
    std::ofstream file(draft, std::ios::binary);
    file.write(reinterpret_cast<const char*>(saved_.data()), std::ssize(saved_));
    file.close();
    if (file) {
        std::filesystem::rename(draft, path_, ignored);
    }
    std::filesystem::remove(draft, ignored);
}

Kernel::Kernel(const Device& device, const PipelineCache& cache, std::span<const uint32_t> code,
               const Constants& constants) {
    const vk::PushConstantRange arguments{.stageFlags = vk::ShaderStageFlagBits::eCompute,
                                          .size = max_argument_bytes};
    layout_ = device.handle().createPipelineLayout(
        {.pushConstantRangeCount = 1, .pPushConstantRanges = &arguments});
    const vk::raii::ShaderModule shader(device.handle(),
                                        {.codeSize = code.size_bytes(), .pCode = code.data()});
    const vk::SpecializationInfo specialization = constants.info();
    pipeline_ = device.handle().createComputePipeline(
        cache.handle(), {.stage = {.stage = vk::ShaderStageFlagBits::eCompute,
                                   .module = *shader,
                                   .pName = "main",
                                   .pSpecializationInfo = &specialization},
                         .layout = *layout_});
}

} // namespace s2vk::vulkan
