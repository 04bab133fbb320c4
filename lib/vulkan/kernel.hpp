#pragma once

#include <array>
#include <bit>
#include <span>
#include <vector>

#include "vulkan/cache_file.hpp"
#include "vulkan/stream.hpp"

namespace s2vk::vulkan {

/// The values of a shader's specialisation constants, by number.
class Constants {
public:
    /// Gives each 32-bit word of `value` a number, counting from `first_id`.
    template <class Value> void set(uint32_t first_id, const Value& value) {
        for (const uint32_t word : std::bit_cast<std::array<uint32_t, sizeof(Value) / 4>>(value)) {
            set_bits(first_id++, word);
        }
    }

    [[nodiscard]] vk::SpecializationInfo info() const;

private:
    void set_bits(uint32_t id, uint32_t bits);

    std::vector<vk::SpecializationMapEntry> entries_;
    std::vector<uint32_t> values_;
};

/// Compiled pipelines, kept between runs in the user's cache folder if that can be written.
class PipelineCache {
public:
    explicit PipelineCache(const Device& device);

    [[nodiscard]] const vk::raii::PipelineCache& handle() const { return cache_; }
    void save();

private:
    CacheFile file_;
    std::string saved_;
    vk::raii::PipelineCache cache_;
};

struct Workgroups {
    uint32_t x = 1;
    uint32_t y = 1;
    uint32_t z = 1;
};

/// A compute pipeline that takes all its arguments, buffer addresses too, as push constants.
class Kernel {
public:
    Kernel() = default;
    Kernel(const Device& device, const PipelineCache& cache, std::span<const uint32_t> code,
           const Constants& constants);

    template <class Arguments>
    void dispatch(const Commands& commands, const Arguments& arguments, Workgroups count) const {
        static_assert(sizeof(Arguments) <= max_argument_bytes);
        commands.bindPipeline(vk::PipelineBindPoint::eCompute, *pipeline_);
        commands.pushConstants<Arguments>(*layout_, vk::ShaderStageFlagBits::eCompute, 0,
                                          arguments);
        commands.dispatch(count.x, count.y, count.z);
    }

private:
    static constexpr uint32_t max_argument_bytes = 128;

    vk::raii::PipelineLayout layout_ = nullptr;
    vk::raii::Pipeline pipeline_ = nullptr;
};

} // namespace s2vk::vulkan
