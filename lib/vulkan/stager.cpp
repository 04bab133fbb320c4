#include "vulkan/stager.hpp"

#include <algorithm>
#include <utility>

namespace s2vk::vulkan {

Stager::Stager(const Device& device, const Workload& workload, const Footprint& footprint,
               bool device_converts, ThreadPool& pool)
    : device_(device), workload_(workload), footprint_(footprint),
      device_converts_(device_converts), pool_(pool), converters_(pool.size()) {}

Stager::~Stager() {
    std::ranges::for_each(tasks_, &std::future<void>::wait);
}

void Stager::stage(const S2vkSubmission& submission, Buffer& staging, size_t offset,
                   std::vector<Upload>& uploads) {
    for (int input = 0; input < workload_.input_count(); ++input) {
        const S2vkPicture& picture = picture_of(submission, input);
        if (picture.vulkan != nullptr || !is_present(picture)) {
            continue;
        }
        const size_t start = footprint_.picture_offsets[input];
        const size_t bytes = footprint_.pictures[input].bytes;
        if (const Buffer* lent = find_loan(picture, input); lent != nullptr && device_converts_) {
            uploads.push_back({lent->handle(), {0, offset + start, bytes}});
            continue;
        }
        if (staging.size() == 0) {
            staging = Buffer(device_, footprint_.input_bytes, Memory::host);
            // XYB needs zeros in its padding.
            std::fill_n(staging.data(), device_converts_ ? 0 : staging.size(), std::byte{});
        }
        if (device_converts_) {
            copy(picture, input, staging.data() + start);
            uploads.push_back({staging.handle(), {start, offset + start, bytes}});
        } else {
            convert(picture, input, staging.data());
        }
    }
    if (!device_converts_) {
        uploads.push_back({staging.handle(), {0, offset, staging.size()}});
    }
}

void Stager::copy(const S2vkPicture& picture, int input, std::byte* staging) {
    // Each task wakes a thread, so large pictures are cut to about this size and small ones joined.
    constexpr size_t bytes_per_task = 2 << 20;
    const PictureLayout& layout = footprint_.pictures[input];
    const int parts = std::max(static_cast<int>(layout.bytes / bytes_per_task), 1);
    for (int part = 0; part < parts; ++part) {
        unposted_.push_back({picture, &layout, staging, part, parts});
        unposted_bytes_ += layout.bytes / parts;
        if (unposted_bytes_ >= bytes_per_task) {
            start();
        }
    }
}

uint64_t Stager::start() {
    if (!unposted_.empty()) {
        tasks_.push_back(pool_.post([parts = std::exchange(unposted_, {})](int /*worker*/) {
            for (const Part& part : parts) {
                part.layout->copy(part.picture, part.destination, part.index, part.count);
            }
        }));
        unposted_bytes_ = 0;
    }
    return finished_ + tasks_.size();
}

void Stager::convert(const S2vkPicture& picture, int input, std::byte* staging) {
    for (int background = 0; background < workload_.background_count(); ++background) {
        for (int band = 0; band < band_count(workload_.plan); ++band) {
            tasks_.push_back(pool_.post([=, this](int worker) {
                auto& converter = converters_[worker];
                if (!converter) {
                    converter = std::make_unique<HostConverter>(workload_.plan, footprint_.image);
                }
                converter->convert(workload_.conversions[input], picture,
                                   workload_.backgrounds[background], band,
                                   staging + footprint_.image_offset(background, input));
            }));
        }
    }
}

bool Stager::has_finished(uint64_t count) {
    while (finished_ < count && is_ready(tasks_.front())) {
        std::future<void> task = std::move(tasks_.front());
        tasks_.pop_front();
        ++finished_;
        task.get();
    }
    return finished_ >= count;
}

void Stager::wait_for(uint64_t count) {
    // Tasks start in order, so waiting for the last one first spares most wake-ups.
    while (!has_finished(count)) {
        const std::future<void>& last = tasks_[count - finished_ - 1];
        (is_ready(last) ? tasks_.front() : last).wait();
    }
}

S2vkBuffer Stager::lend(int input) {
    const PictureLayout& layout = footprint_.pictures[input];
    Buffer buffer(device_, layout.bytes, Memory::host);
    std::byte* memory = buffer.data();
    loans_.emplace(memory, Loan{std::move(buffer), input});
    return layout.view(memory);
}

const Buffer* Stager::find_loan(const S2vkPicture& picture, int input) const {
    const auto found = loans_.find(picture.planes[0]);
    const PictureLayout& layout = footprint_.pictures[input];
    if (found == loans_.end() || footprint_.pictures[found->second.input] != layout) {
        return nullptr;
    }
    const S2vkPicture lent = layout.view(found->second.buffer.data()).picture;
    const size_t planes = layout.planes.size();
    const bool unchanged = std::equal(lent.planes, lent.planes + planes, picture.planes) &&
                           std::equal(lent.strides, lent.strides + planes, picture.strides);
    return unchanged ? &found->second.buffer : nullptr;
}

} // namespace s2vk::vulkan
