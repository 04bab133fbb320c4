#include "vulkan/kernel.hpp"

#include <format>

#include "platform/folders.hpp"

namespace s2vk::vulkan {
namespace {

/// Every format adds pipelines, so a cache past this size starts afresh.
constexpr size_t max_cache_bytes = 16 << 20;

std::string cache_name(const Device& device) {
    const auto properties = device.properties();
    return std::format("{:x}-{:x}.pipelines", properties.vendorID, properties.deviceID);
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
    : file_(platform::cache_folder(), cache_name(device)), saved_(file_.read(max_cache_bytes)),
      cache_(device.handle(), {.initialDataSize = saved_.size(), .pInitialData = saved_.data()}) {}

void PipelineCache::save() {
    const std::vector<uint8_t> data = cache_.getData();
    if (data.size() != saved_.size()) {
        saved_.assign(data.begin(), data.end());
        file_.write(saved_);
    }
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
