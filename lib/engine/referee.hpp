#pragma once

#include <memory>

#include "base/thread_pool.hpp"
#include "engine/backend.hpp"
#include "engine/race.hpp"
#include "engine/race_record.hpp"
#include "vulkan/variant.hpp"

namespace s2vk {

/// Where a referee's times come from, and where it keeps its records.
struct Timekeeping {
    std::function<Seconds(Backend&, const S2vkSubmission&, int times)> lap;
    std::function<RaceRecord::Time()> now;
    std::filesystem::path folder;
};

/// The clock, and the user's cache folder.
Timekeeping real_timekeeping();

/// Decides whether a device or the CPU is faster, on a corner of a workload.
/// Its arguments must outlive it.
class Referee {
public:
    using MakeBackend = std::function<std::unique_ptr<Backend>(const Workload&)>;

    /// `device` names it and its driver.
    Referee(const Timekeeping& timekeeping, const std::string& device, const Workload& workload,
            ThreadPool& pool);

    /// Needs no pipelines.
    [[nodiscard]] bool is_known_to_lose(const vulkan::Variant& variant) const;

    /// `backend` runs the variant. A race is run only where none is on record.
    [[nodiscard]] bool wins(const vulkan::Variant& variant, const MakeBackend& backend) const;

    /// Spares the seconds that an emulation takes to compile: `unemulated` runs the same shaders
    /// with the driver's own fma, which are many times faster even if they round wrongly.
    [[nodiscard]] bool might_win(const vulkan::Variant& emulated,
                                 const MakeBackend& unemulated) const;

private:
    [[nodiscard]] RaceRecord record_of(const vulkan::Variant& variant) const;
    [[nodiscard]] std::optional<bool> known_result(const vulkan::Variant& variant) const;
    [[nodiscard]] bool race(const MakeBackend& backend, double handicap) const;

    const Timekeeping& timekeeping_;
    const Workload& workload_;
    ThreadPool& pool_;
    int threads_;
    std::string conditions_;
};

} // namespace s2vk
