#include "vulkan/stager.hpp"

#include <algorithm>

namespace s2vk::vulkan {

Stager::Stager(const Device& device, const Workload& workload, const Footprint& footprint,
               bool device_converts, ThreadPool& pool)
    : device_(device), workload_(workload), footprint_(footprint),
      device_converts_(device_converts), pool_(pool), converters_(pool.size()) {}

void Stager::stage(const S2vkSubmission& submission, Buffer& staging, size_t offset,
                   std::vector<Upload>& uploads) {
    std::vector<int> to_stage;
    for (int input = 0; input < workload_.input_count(); ++input) {
        const S2vkPicture& picture = picture_of(submission, input);
        if (picture.vulkan != nullptr || !is_present(picture)) {
            continue;
        }
        if (const Buffer* lent = find_loan(picture, input); lent != nullptr && device_converts_) {
            uploads.push_back(
                {lent->handle(), {0, offset + footprint_.picture_offsets[input], lent->size()}});
        } else {
            to_stage.push_back(input);
        }
    }
    if (to_stage.empty()) {
        return;
    }
    if (staging.size() == 0) {
        staging = Buffer(device_, footprint_.input_bytes, Memory::host);
        if (!device_converts_) {
            std::fill_n(staging.data(), staging.size(), std::byte{}); // for the padding
        }
    }
    if (!device_converts_) {
        convert(submission, to_stage, staging.data());
        uploads.push_back({staging.handle(), {0, offset, staging.size()}});
        return;
    }
    copy(submission, to_stage, staging.data());
    for (const int input : to_stage) {
        const size_t start = footprint_.picture_offsets[input];
        uploads.push_back(
            {staging.handle(), {start, offset + start, footprint_.pictures[input].bytes}});
    }
}

void Stager::copy(const S2vkSubmission& submission, std::span<const int> inputs,
                  std::byte* staging) {
    // Waking a thread costs as much as copying a fraction of this.
    constexpr size_t bytes_per_part = 1 << 20;
    const int parts =
        std::clamp(static_cast<int>(footprint_.input_bytes / bytes_per_part), 1, pool_.size());
    const auto copy_part = [&](int part, int /*worker*/) {
        for (const int input : inputs) {
            footprint_.pictures[input].copy(picture_of(submission, input),
                                            staging + footprint_.picture_offsets[input], part,
                                            parts);
        }
    };
    if (parts == 1) {
        copy_part(0, 0);
    } else {
        pool_.for_each(parts, copy_part);
    }
}

void Stager::convert(const S2vkSubmission& submission, std::span<const int> inputs,
                     std::byte* staging) {
    const int bands = band_count(workload_.plan);
    const int backgrounds = workload_.background_count();
    const int images = static_cast<int>(inputs.size()) * backgrounds;
    pool_.for_each(images * bands, [&](int index, int worker) {
        const int input = inputs[index / bands / backgrounds];
        const int background = index / bands % backgrounds;
        auto& converter = converters_[worker];
        if (!converter) {
            converter = std::make_unique<HostConverter>(workload_.plan, footprint_.image);
        }
        converter->convert(workload_.conversions[input], picture_of(submission, input),
                           workload_.backgrounds[background], index % bands,
                           staging + footprint_.image_offset(background, input));
    });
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
