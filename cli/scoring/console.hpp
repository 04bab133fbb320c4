#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>

namespace s2vk {

/// Standard error during a run: messages, and on a terminal a progress bar below them.
class Console {
public:
    /// `expected_rows` is 0 where unknown.
    Console(int64_t expected_rows, bool verbose);
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console();

    /// How many there are so far.
    void count_rows(int64_t rows);

    /// Shows each distinct line once, however many runs follow each other. Any thread may call it.
    void show(const std::string& line);

    /// Likewise, if verbose.
    void detail(const std::string& line);

    [[nodiscard]] double rows_per_second() const;

private:
    using Clock = std::chrono::steady_clock;

    void draw_bar();
    void erase_bar();

    bool is_terminal_;
    bool verbose_;
    int64_t expected_rows_;
    int64_t rows_ = 0;
    size_t bar_length_ = 0;
    Clock::time_point start_ = Clock::now();
    Clock::time_point first_row_;
    Clock::time_point next_drawing_;
    std::mutex mutex_;
};

} // namespace s2vk
