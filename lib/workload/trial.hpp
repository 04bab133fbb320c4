#pragma once

#include <cstddef>
#include <vector>

#include "workload/workload.hpp"

namespace s2vk {

/// The top left corner of a workload, up to `most`: the same formats, planes and resampling
/// weights.
Workload corner_of(const Workload& whole, Size most);

/// A corner so small that it takes no time, with made-up pictures.
class Trial {
public:
    explicit Trial(const Workload& whole);
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;

    Workload workload;
    S2vkSubmission submission{};

private:
    std::vector<std::vector<std::byte>> pictures_;
};

/// Fills a picture with slopes through every code, and a little noise that `seed` decides.
void paint(const S2vkFormat& format, const S2vkBuffer& picture, unsigned seed);

} // namespace s2vk
