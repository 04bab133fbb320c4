#include "engine/cpu_backend.hpp"

#include <atomic>
#include <deque>

#include "base/error.hpp"
#include "cpu/pair_scorer.hpp"
#include "cpu/target.hpp"
#include "workload/picture_layout.hpp"

namespace s2vk {
namespace {

/// One thread's scratch memory.
class Worker {
public:
    S2vkResult run(const Workload& workload, const S2vkSubmission& submission) {
        std::vector<Source> distorted;
        for (int input = 1; input < workload.input_count(); ++input) {
            if (const S2vkPicture& picture = picture_of(submission, input); is_present(picture)) {
                distorted.push_back({&workload.conversions[input], &picture});
            }
        }
        const Source reference{workload.conversions.data(), &submission.reference};
        std::vector<Measurement> measurements(workload.background_count());
        for (size_t view = 0; view < measurements.size() && !distorted.empty(); ++view) {
            Measurement& measurement = measurements[view];
            if (submission.heat_map != nullptr) {
                measurement.maps = error_maps(workload.plan, map_memory_[view]);
            }
            auto sums = scorer_.compare(workload.plan, reference, distorted,
                                        workload.backgrounds[view], measurement.maps);
            measurement.sums.resize(workload.distorted_count());
            for (size_t i = 0; i < distorted.size(); ++i) {
                measurement.sums[distorted[i].picture - submission.distorted] = std::move(sums[i]);
            }
        }
        return conclude(workload, submission, measurements);
    }

private:
    static std::vector<ErrorMaps> error_maps(const Plan& plan,
                                             std::vector<std::vector<float>>& memory) {
        memory.resize(plan.planes.size());
        std::vector<ErrorMaps> maps;
        for (size_t p = 0; p < plan.planes.size(); ++p) {
            const Size size = plan.planes[p].size;
            const size_t area = static_cast<size_t>(size.width) * size.height;
            memory[p].resize(2 * area);
            maps.push_back({memory[p].data(), memory[p].data() + area, size.width});
        }
        return maps;
    }

    PairScorer scorer_;
    std::array<std::vector<std::vector<float>>, 2> map_memory_; ///< By background, then plane.
};

class CpuBackend final : public Backend {
public:
    CpuBackend(const Workload& workload, ThreadPool& pool)
        : workload_(workload), pool_(pool), workers_(pool.size()) {}

    ~CpuBackend() override {
        abandoned_ = true;
        for (const Job& job : jobs_) {
            if (job.done.valid()) {
                job.done.wait();
            }
        }
    }

    void describe(S2vkSetup& setup) const override {
        setup.backend = S2VK_BACKEND_CPU;
        setup.xyb = S2VK_XYB_CPU;
        setup.device = cpu_target_name();
        setup.capacity = capacity();
    }

    bool submit(const S2vkSubmission& submission) override {
        if (std::ssize(jobs_) == capacity()) {
            return false;
        }
        Job& job = jobs_.emplace_back(submission);
        job.done = pool_.post([this, &job](int worker) {
            if (!abandoned_) {
                job.result = workers_[worker].run(workload_, job.submission);
            }
        });
        return true;
    }

    bool is_ready() override {
        return jobs_.front().done.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    }

    S2vkResult take() override {
        jobs_.front().done.wait();
        Job job = std::move(jobs_.front());
        jobs_.pop_front();
        job.done.get();
        return job.result;
    }

    Pause pause() override {
        return [done = jobs_.front().done] { done.wait(); };
    }

    void flush() override {}

    S2vkBuffer lend(int input) override {
        const PictureLayout layout(workload_.conversions[input].format);
        return layout.view(lent_.emplace_back(layout.bytes).data());
    }

    std::optional<ThumbnailSource> fetch_for_thumbnail(S2vkVulkanFrame& /*frame*/,
                                                       const S2vkFormat& /*format*/,
                                                       bool /*wait*/) override {
        throw Error(S2VK_ERROR_INVALID, "the CPU back end takes no Vulkan frames");
    }

private:
    struct Job {
        S2vkSubmission submission;
        S2vkResult result{};
        std::shared_future<void> done{};
    };

    /// Results leave in order, so the spare half keeps threads busy behind a slow one.
    [[nodiscard]] int capacity() const { return pool_.size() + divide_up(pool_.size(), 2); }

    const Workload& workload_;
    ThreadPool& pool_;
    std::vector<Worker> workers_;
    std::vector<std::vector<std::byte>> lent_;
    std::deque<Job> jobs_;
    std::atomic<bool> abandoned_ = false;
};

} // namespace

std::unique_ptr<Backend> make_cpu_backend(const Workload& workload, ThreadPool& pool) {
    return std::make_unique<CpuBackend>(workload, pool);
}

} // namespace s2vk
