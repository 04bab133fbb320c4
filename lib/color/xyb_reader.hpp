#pragma once

#include <functional>

#include "color/linear_reader.hpp"
#include "metric/plan.hpp"

namespace s2vk {

/// Gives the XYB planes of a plan, at every scale, as it goes down a picture.
class XybReader {
public:
    /// Where a row of one of the plan's planes goes; padded as FloatRows pads it.
    using Destination = std::function<float*(int plane, int y)>;

    /// The arguments, and the picture's planes, must outlast the reading.
    void start(const Conversion& conversion, const Plan& plan, const S2vkPicture& picture,
               float background);

    /// Reads rows `begin` to `end` of scale 0, and makes the rows of other scales that they
    /// complete. Begin where the last call ended, or at a multiple of 32.
    void read(int begin, int end, const Destination& destination);

private:
    ChannelRows linear_row(int scale, int y);
    void emit(int scale, int y, const Destination& destination);
    void halve(int scale, int y);

    const Plan* plan_ = nullptr;
    bool floored_ = false;
    LinearReader source_;
    std::array<FloatRows, max_scales> linear_; ///< The last even and odd row of each channel.
};

} // namespace s2vk
