#pragma once

#include <deque>
#include <memory>
#include <unordered_map>

#include "base/thread_pool.hpp"
#include "vulkan/buffer.hpp"
#include "vulkan/footprint.hpp"
#include "vulkan/host_converter.hpp"

namespace s2vk::vulkan {

struct Upload {
    vk::Buffer source;
    vk::BufferCopy region;
};

/// Puts host pictures, or their XYB, where the device can fetch them.
/// The pool's threads do the work. Its arguments and the staging buffers must outlive it.
class Stager {
public:
    Stager(const Device& device, const Workload& workload, const Footprint& footprint,
           bool device_converts, ThreadPool& pool);
    Stager(const Stager&) = delete;
    Stager& operator=(const Stager&) = delete;
    ~Stager();

    /// Adds the copies that bring a submission to `offset` in a batch's input. It allocates
    /// `staging` if that is needed and empty.
    void stage(const S2vkSubmission& submission, Buffer& staging, size_t offset,
               std::vector<Upload>& uploads);

    /// Starts all that stage() was asked for. The copies may run once the count of tasks that this
    /// gives has finished.
    uint64_t start();
    [[nodiscard]] bool has_finished(uint64_t count);
    void wait_for(uint64_t count);

    /// Memory that stage() need not copy.
    S2vkBuffer lend(int input);

private:
    struct Loan {
        Buffer buffer;
        int input;
    };

    struct Part {
        S2vkPicture picture;
        const PictureLayout* layout;
        std::byte* destination;
        int index;
        int count;
    };

    [[nodiscard]] const Buffer* find_loan(const S2vkPicture& picture, int input) const;
    void copy(const S2vkPicture& picture, int input, std::byte* staging);
    void convert(const S2vkPicture& picture, int input, std::byte* staging);

    const Device& device_;
    const Workload& workload_;
    const Footprint& footprint_;
    bool device_converts_;
    ThreadPool& pool_;
    std::vector<std::unique_ptr<HostConverter>> converters_; ///< By worker.
    std::deque<std::future<void>> tasks_;
    uint64_t finished_ = 0;
    std::vector<Part> unposted_;
    size_t unposted_bytes_ = 0;
    std::unordered_map<const void*, Loan> loans_;
};

} // namespace s2vk::vulkan
