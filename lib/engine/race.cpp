#include "engine/race.hpp"

#include <algorithm>
#include <optional>

namespace s2vk {
namespace {

/// Long enough for an idle GPU to raise its clocks.
constexpr Seconds patience{0.25};
constexpr int longest_lap = 64;

/// Four times as fast as any core that has been measured.
constexpr double unbeaten_pixels_per_second = 300e6;

/// The first lap also sets up each thread's memory.
double cpu_rate(const Race& race) {
    const Seconds first = race.cpu(race.threads);
    return race.threads / std::min(first, race.cpu(race.threads)).count();
}

} // namespace

// Other work only ever adds time, so each side counts with its best lap.
bool device_wins(const Race& race) {
    const double unbeaten =
        race.threads * unbeaten_pixels_per_second / static_cast<double>(race.pixels_per_submission);
    std::optional<double> cpu;
    double device = 0;
    Seconds spent{0};
    for (int length = 1;;) {
        const Seconds took = race.device(length);
        spent += took;
        device = std::max(device, length / (took.count() * race.handicap));
        if (device >= unbeaten) {
            return true;
        }
        const int next = std::min(4 * length, longest_lap);
        const bool is_last = spent + took * next / length > patience;
        if (!cpu && (is_last || length == longest_lap)) {
            cpu = cpu_rate(race);
        }
        if (cpu && (is_last || device >= *cpu)) {
            return device >= *cpu;
        }
        length = next;
    }
}

} // namespace s2vk
