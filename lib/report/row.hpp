#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "report/other_metrics.hpp"
#include "ssimulacra2_vk_log.h"

namespace s2vk {

/// Goes up when a reader of older logs would misread a new one.
inline constexpr int log_format_version = 1;

/// What was amiss with a pair's timing.
struct PairEvents {
    int64_t missing = 0; // frames, just before this one
    bool repeated = false;
    std::optional<int64_t> shift{}; // where a new one begins
};

struct Row {
    double time = 0;
    std::vector<S2vkLogPair> pairs;    // one for each distorted input
    std::vector<PairEvents> events{};  // likewise, or none
    std::vector<OtherValues> others{}; // likewise, or fewer

    [[nodiscard]] int64_t frame() const { return pairs.front().frame; }
    [[nodiscard]] OtherValues others_of(size_t input) const {
        return input < others.size() ? others[input] : OtherValues();
    }
};

struct Metric {
    const char* key;
    double S2vkScore::* value;
};

inline constexpr std::array<Metric, 4> metrics{{{"ssimulacra2", &S2vkScore::score},
                                                {"structure", &S2vkScore::structure},
                                                {"artifact", &S2vkScore::artifact},
                                                {"detail_loss", &S2vkScore::detail_loss}}};

/// "ssimulacra2" for the first input, "ssimulacra2_1" for the next, and so for every key.
std::string input_key(std::string_view key, size_t input);

// Each of these gives one line, without its end.
// `others` are the indices of the other metrics that have columns.
std::string csv_heading(size_t inputs, std::span<const size_t> others);
std::string csv_row(const Row& row, std::span<const size_t> others);
std::string stats_row(const Row& row);
std::string json_row(const Row& row);

} // namespace s2vk
