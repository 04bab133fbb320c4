#pragma once

#include "decode/prefetcher.hpp"
#include "decode/segment_decoder.hpp"
#include "scoring/planner.hpp"

namespace s2vk {

/// One input's frames of a segment. A thread decodes them, and another gets them ready.
class SegmentFeed {
public:
    using Look = std::function<std::shared_ptr<Picture>(DecodedFrame frame, Slot& slot)>;

    /// With `yields_to_hardware`, decoding in software takes only what that leaves.
    SegmentFeed(SegmentDecoder& decoder, const std::vector<SlotPtr>& slots, bool yields_to_hardware,
                Look look);

    /// Passes over the frames before this one, or with null over all. Null once stopped.
    std::shared_ptr<Picture> advance_to(const Slot* slot, const std::stop_token& stop);

private:
    using Shown = std::pair<const Slot*, std::shared_ptr<Picture>>;

    Shown current_;
    Prefetcher<HostFrame> decoded_;
    Prefetcher<Shown> ready_;
};

} // namespace s2vk
