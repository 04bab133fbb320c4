#include "engine/referee.hpp"

#include <algorithm>
#include <format>

#include "base/processors.hpp"
#include "cpu/target.hpp"
#include "engine/cpu_backend.hpp"
#include "platform/folders.hpp"
#include "workload/trial.hpp"

namespace s2vk {
namespace {

/// Takes a core a few milliseconds.
constexpr Size course{640, 360};

/// Below this, a race would time the calls and not the scoring.
constexpr int shortest_course_pixels = 480 * 270;

/// An emulated fma is about this many operations on float64, which no GPU does faster than float32.
constexpr double least_emulation_cost = 16;

Seconds time_lap(Backend& backend, const S2vkSubmission& submission, int times) {
    const auto start = std::chrono::steady_clock::now();
    for (int submitted = 0, taken = 0; taken < times; ++taken) {
        while (submitted < times && backend.submit(submission)) {
            ++submitted;
        }
        if (submitted == times) {
            backend.flush();
        }
        backend.take();
    }
    return std::chrono::steady_clock::now() - start;
}

/// The pictures are left blank: no back end's time depends on what they show.
Lap lap_on(const std::shared_ptr<Backend>& backend, const Workload& workload,
           const Timekeeping& timekeeping) {
    S2vkSubmission submission{};
    submission.reference = backend->lend(0).picture;
    for (int input = 1; input < workload.input_count(); ++input) {
        submission.distorted[input - 1] = backend->lend(input).picture;
    }
    return [=, &timekeeping](int times) { return timekeeping.lap(*backend, submission, times); };
}

} // namespace

Timekeeping real_timekeeping() {
    const auto now = [] {
        return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
    };
    return {time_lap, now, platform::cache_folder()};
}

Referee::Referee(const Timekeeping& timekeeping, const std::string& device,
                 const Workload& workload, ThreadPool& pool)
    : timekeeping_(timekeeping), workload_(workload), pool_(pool),
      threads_(std::min(pool.size(), processor_count())),
      conditions_(std::format("{}\n{}\n{} {}\n{} {}", S2VK_VERSION, device, processor_name(),
                              cpu_target_name(), threads_, workload.plan.fast())) {}

RaceRecord Referee::record_of(const vulkan::Variant& variant) const {
    return {timekeeping_.folder,
            std::format("{}\n{} {}", conditions_, variant.converts, static_cast<int>(variant.fma))};
}

std::optional<bool> Referee::known_result(const vulkan::Variant& variant) const {
    const std::optional<bool> recorded = record_of(variant).device_won(timekeeping_.now());
    const Size size = workload_.plan.size;
    if (!recorded && std::min(size.width, course.width) * std::min(size.height, course.height) <
                         shortest_course_pixels) {
        return variant.fma != vulkan::Fma::emulated;
    }
    return recorded;
}

bool Referee::race(const MakeBackend& backend, double handicap) const {
    const Workload corner = corner_of(workload_, course);
    return device_wins({lap_on(backend(corner), corner, timekeeping_),
                        lap_on(make_cpu_backend(corner, pool_), corner, timekeeping_),
                        corner.pixels(), threads_, handicap});
}

bool Referee::is_known_to_lose(const vulkan::Variant& variant) const {
    return !known_result(variant).value_or(true);
}

bool Referee::wins(const vulkan::Variant& variant, const MakeBackend& backend) const {
    if (const std::optional<bool> known = known_result(variant)) {
        return *known;
    }
    const bool won = race(backend, 1);
    record_of(variant).note(won, timekeeping_.now());
    return won;
}

bool Referee::might_win(const vulkan::Variant& emulated, const MakeBackend& unemulated) const {
    if (const std::optional<bool> known = known_result(emulated)) {
        return *known;
    }
    const bool might = race(unemulated, least_emulation_cost);
    if (!might) {
        record_of(emulated).note(false, timekeeping_.now());
    }
    return might;
}

} // namespace s2vk
