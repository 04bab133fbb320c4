#include "engine/race_record.hpp"

#include <algorithm>
#include <format>
#include <sstream>

namespace s2vk {

RaceRecord::RaceRecord(const std::filesystem::path& folder, const std::string& conditions)
    : file_(folder, std::format("{:016x}.race", std::hash<std::string>()(conditions))) {}

std::optional<RaceRecord::Streak> RaceRecord::read() const {
    constexpr size_t most_bytes = 64;
    std::istringstream words(file_.read(most_bytes));
    std::string winner;
    int64_t first = 0;
    int64_t last = 0;
    if (!(words >> winner >> first >> last) || (winner != "device" && winner != "cpu") ||
        first < 0 || last < first) {
        return std::nullopt;
    }
    return Streak{winner == "device", Time(Time::duration(first)), Time(Time::duration(last))};
}

std::optional<bool> RaceRecord::device_won(Time now) const {
    using namespace std::chrono_literals;
    const std::optional<Streak> streak = read();
    if (!streak || now < streak->last ||
        now - streak->last >= std::clamp<Time::duration>(streak->last - streak->first, 1min, 24h)) {
        return std::nullopt;
    }
    return streak->device_won;
}

void RaceRecord::note(bool device_won, Time now) const {
    const std::optional<Streak> streak = read();
    const Time first =
        streak && streak->device_won == device_won ? std::min(streak->first, now) : now;
    file_.write(std::format("{} {} {}\n", device_won ? "device" : "cpu",
                            first.time_since_epoch().count(), now.time_since_epoch().count()));
}

} // namespace s2vk
