#include "scoring/console.hpp"

#include <algorithm>
#include <iostream>
#include <set>
#include <utility>

#include "platform/this_process.hpp"
#include "report/text.hpp"
#include "wording.hpp"

namespace s2vk {
namespace {

constexpr int bar_width = 24;
constexpr std::chrono::milliseconds drawing_period{100};

template <class TimePoint> double seconds_since(TimePoint start) {
    return std::chrono::duration<double>(TimePoint::clock::now() - start).count();
}

} // namespace

Console::Console(int64_t expected_rows, bool verbose)
    : is_terminal_(platform::standard_error_is_terminal()), verbose_(verbose),
      expected_rows_(expected_rows) {}

Console::~Console() {
    erase_bar();
}

void Console::count_rows(int64_t rows) {
    const std::scoped_lock lock(mutex_);
    rows_ = rows;
    if (rows <= 1) {
        first_row_ = Clock::now();
        next_drawing_ = first_row_ + drawing_period;
    }
    if (is_terminal_ && Clock::now() >= next_drawing_) {
        next_drawing_ = Clock::now() + drawing_period;
        draw_bar();
    }
}

void Console::detail(const std::string& line) {
    if (verbose_) {
        show(line);
    }
}

void Console::show(const std::string& line) {
    const std::scoped_lock lock(mutex_);
    static std::set<std::string> shown;
    if (shown.insert(line).second) {
        erase_bar();
        tell(line);
    }
}

double Console::rows_per_second() const {
    return static_cast<double>(rows_) / seconds_since(start_);
}

void Console::draw_bar() {
    const double rate = static_cast<double>(rows_ - 1) / seconds_since(first_row_);
    const std::string speed = fixed(rate, rate < 10 ? 1 : 0) + " fps";
    std::string line = std::to_string(rows_) + " frames  " + speed;
    if (rows_ <= expected_rows_) {
        const int64_t filled = rows_ * bar_width / expected_rows_;
        line = "[" + std::string(filled, '#') + std::string(bar_width - filled, '.') + "] " +
               std::to_string(rows_) + "/" + std::to_string(expected_rows_) + "  " + speed + "  " +
               clock_text(static_cast<double>(expected_rows_ - rows_) / rate, 0) + " left";
    }
    // Spaces cover the last one, since not every console knows escape sequences.
    line.resize(std::max(line.size(), bar_length_), ' ');
    bar_length_ = line.size();
    std::cerr << "\r" + line;
}

void Console::erase_bar() {
    if (bar_length_ > 0) {
        std::cerr << "\r" + std::string(std::exchange(bar_length_, 0), ' ') + "\r";
    }
}

} // namespace s2vk
