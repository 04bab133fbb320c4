#include "color/xyb_reader.hpp"

namespace s2vk {

void XybReader::start(const Conversion& conversion, const Plan& plan, const S2vkPicture& picture,
                      float background) {
    plan_ = &plan;
    floored_ = conversion.flags.floored != 0;
    source_.start(conversion, picture, background);
    for (int scale = 0; scale < plan.scales; ++scale) {
        // Halving reads twice as far as the next scale's padding goes.
        const int width = 2 * round_up(size_at_scale(plan.size, scale + 1).width, row_granule);
        linear_[scale].reshape(width, 2 * channel_count);
    }
}

ChannelRows XybReader::linear_row(int scale, int y) {
    FloatRows& rows = linear_[scale];
    const int first = y % 2 * channel_count;
    return {rows.row(first), rows.row(first + 1), rows.row(first + 2)};
}

void XybReader::emit(int scale, int y, const Destination& destination) {
    ChannelRows xyb{};
    for (const Channel channel : {channel_x, channel_y, channel_b}) {
        const int plane = plan_->find(channel, scale);
        xyb[channel] = plane < 0 ? nullptr : destination(plane, y);
    }
    if (xyb != ChannelRows{}) {
        xyb_row(plan_->fast(), floored_, linear_row(scale, y),
                size_at_scale(plan_->size, scale).width, xyb);
    }
}

/// Row `y` is the lower of a pair, or a last one that pairs with itself.
void XybReader::halve(int scale, int y) {
    const int width = size_at_scale(plan_->size, scale).width;
    const ChannelRows top = linear_row(scale, 0);
    const ChannelRows bottom = linear_row(scale, y);
    const ChannelRows output = linear_row(scale + 1, y / 2);
    for (int channel = 0; channel < channel_count; ++channel) {
        top[channel][width] = top[channel][width - 1];
        bottom[channel][width] = bottom[channel][width - 1];
        halve_rows(top[channel], bottom[channel], divide_up(width, 2), output[channel]);
    }
}

void XybReader::read(int begin, int end, const Destination& destination) {
    for (int row = begin; row < end; ++row) {
        source_.read(row, linear_row(0, row));
        const bool last = row == plan_->size.height - 1;
        for (int scale = 0, y = row;; ++scale, y /= 2) {
            emit(scale, y, destination);
            if (scale + 1 == plan_->scales || (y % 2 == 0 && !last)) {
                break;
            }
            halve(scale, y);
        }
    }
}

} // namespace s2vk
