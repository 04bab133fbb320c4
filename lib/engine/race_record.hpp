#pragma once

#include <chrono>
#include <optional>

#include "vulkan/cache_file.hpp"

namespace s2vk {

/// Who won a race, kept between runs. One side may only have been busy, so a result counts for as
/// long as it has kept coming out the same: at least a minute, and at most a day.
class RaceRecord {
public:
    using Time = std::chrono::sys_seconds;

    /// `conditions` names all that decides the race.
    RaceRecord(const std::filesystem::path& folder, const std::string& conditions);

    /// Empty where it must be run again.
    [[nodiscard]] std::optional<bool> device_won(Time now) const;
    void note(bool device_won, Time now) const;

private:
    struct Streak {
        bool device_won;
        Time first;
        Time last;
    };

    [[nodiscard]] std::optional<Streak> read() const;

    CacheFile file_;
};

} // namespace s2vk
