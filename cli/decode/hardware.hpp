#pragma once

#include "decode/libav.hpp"
#include "vulkan/device_list.hpp"

namespace s2vk {

/// One decoder's use of a GPU.
class HardwareLane {
public:
    virtual ~HardwareLane() = default;

    [[nodiscard]] virtual AVBufferRef* device() const = 0;

    /// The frame's planes in host memory, in the hardware's layout, until the next call.
    virtual const AVFrame& download(const AVFrame& frame) = 0;
};

/// A GPU's video decoders. Failures are InputFaults.
class Accelerator {
public:
    virtual ~Accelerator() = default;

    [[nodiscard]] virtual std::string name() const = 0;

    /// How many engines can decode such a stream, where the driver tells; else 1.
    [[nodiscard]] virtual int engines(const AVCodecParameters& codec) const = 0;

    [[nodiscard]] virtual std::unique_ptr<HardwareLane> open_lane() const = 0;
};

/// `kind` is "cuda", "vaapi", "vulkan", or "auto" for the first of those that the GPU has.
std::unique_ptr<Accelerator> open_accelerator(const std::string& kind,
                                              const vulkan::DeviceSummary& gpu);

} // namespace s2vk
