#pragma once

#include <functional>

#include "decode/libav.hpp"
#include "report/row.hpp"
#include "session/scorer.hpp"

namespace s2vk {

/// Runs FFmpeg's own metrics on the pairs that were scored. They must come in order, since XPSNR
/// looks at the frames before.
class OtherMeters {
public:
    /// `names` are keys of other_metrics, and `frame_rate` is the reference's.
    OtherMeters(std::span<const std::string> names, AVRational frame_rate);
    OtherMeters(const OtherMeters&) = delete;
    OtherMeters& operator=(const OtherMeters&) = delete;
    ~OtherMeters();

    /// The values of each distorted picture, over the area that `setup` scores.
    std::vector<OtherValues> measure(const Pictures& pictures, const S2vkSetup& setup);

private:
    class Meter;

    std::vector<size_t> metrics_;
    AVRational frame_rate_;
    std::vector<std::unique_ptr<Meter>> meters_; ///< One for each distorted input.
};

} // namespace s2vk
