#include "scoring/segment_feed.hpp"

#include <algorithm>

#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace s2vk {
namespace {

/// A hardware decoder needs little of a processor, but stands idle until it gets that. So the
/// calling thread, and those that it starts, take long turns that any other thread may interrupt.
void give_way_to_other_threads() {
    // Linux's sched_attr, which the C library does not declare.
    const struct {
        uint32_t size = 48;
        uint32_t policy = SCHED_BATCH;
        uint64_t flags = 0;
        int32_t nice = std::max(getpriority(PRIO_PROCESS, 0), 10);
        uint32_t priority = 0;
        std::array<uint64_t, 3> turn_nanoseconds{20'000'000};
    } attributes;
    syscall(SYS_sched_setattr, 0, &attributes, 0);
}

Prefetcher<HostFrame>::Maker decoding(SegmentDecoder& decoder, const std::vector<SlotPtr>& slots,
                                      bool yields_to_hardware) {
    std::vector<CodedFrame> coded(slots.size());
    std::ranges::transform(slots, coded.begin(), &Slot::coded);
    decoder.start(std::move(coded));
    return [&decoder, yields = yields_to_hardware &&
                               !decoder.has_hardware()](const std::stop_token& /*stop*/) mutable {
        if (std::exchange(yields, false)) {
            give_way_to_other_threads();
        }
        return decoder.next();
    };
}

// Pinned memory is slow to get. Frames differ in cost, and the inputs should not wait on each
// other.
constexpr size_t decoded_ahead = 1;
constexpr size_t ready_ahead = 4;

} // namespace

SegmentFeed::SegmentFeed(SegmentDecoder& decoder, const std::vector<SlotPtr>& slots,
                         bool yields_to_hardware, Look look)
    : decoded_(decoded_ahead, decoding(decoder, slots, yields_to_hardware)),
      ready_(ready_ahead,
             [this, &decoder, slot = slots.begin(), look = std::move(look)](
                 const std::stop_token& /*stop*/) mutable -> std::optional<Shown> {
                 std::optional<HostFrame> frame = decoded_.take();
                 if (!frame) {
                     return std::nullopt;
                 }
                 Slot& own = **slot++;
                 return Shown{&own, look(decoder.finish(std::move(*frame)), own)};
             }) {}

std::shared_ptr<Picture> SegmentFeed::advance_to(const Slot* slot, const std::stop_token& stop) {
    while (slot == nullptr || current_.first != slot) {
        std::optional<Shown> shown = stop.stop_requested() ? std::nullopt : ready_.take();
        if (!shown) {
            return nullptr;
        }
        current_ = std::move(*shown);
    }
    return current_.second;
}

} // namespace s2vk
