#pragma once

#include <chrono>
#include <cstdint>
#include <set>
#include <string>

namespace s2vk {

/// Standard error during a run: ffmpeg's messages, and on a terminal a progress bar below them.
class Console {
public:
    /// `expected_rows` is 0 where unknown.
    explicit Console(int64_t expected_rows);
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console();

    void count_row();

    /// Shows each distinct line once: every job has the same things to say.
    void show(const std::string& line);

    [[nodiscard]] double rows_per_second() const;

private:
    using Clock = std::chrono::steady_clock;

    void draw_bar();
    void erase_bar();

    bool is_terminal_;
    int64_t expected_rows_;
    int64_t rows_ = 0;
    Clock::time_point start_ = Clock::now();
    Clock::time_point first_row_;
    Clock::time_point next_drawing_;
    std::set<std::string> shown_;
};

} // namespace s2vk
