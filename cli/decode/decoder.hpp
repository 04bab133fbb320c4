#pragma once

#include <functional>

#include "decode/hardware.hpp"
#include "decode/input.hpp"

namespace s2vk {

/// Turns an input's packets into frames. After an InputFault it can go on with the next frame.
class Decoder {
public:
    Decoder(const Input& input, int threads);
    Decoder(const Input& input, const Accelerator& accelerator);

    /// Gives the next packet, or null after the last.
    using Feed = std::function<const AVPacket*()>;

    /// Null once every packet is decoded. A frame has the `opaque` of its packet.
    AvFrame next(const Feed& feed);

    /// Throws if the frame is damaged. A frame from hardware is copied to the host.
    AvFrame accept(AvFrame frame);

    /// Forgets what it was fed.
    void restart();

private:
    void open(const AVCodec* codec, int threads);

    const Input& input_;
    std::unique_ptr<HardwareLane> lane_;
    AVPixelFormat hardware_format_ = AV_PIX_FMT_NONE;
    AvCodec context_;
    bool is_fresh_ = true;
};

} // namespace s2vk
