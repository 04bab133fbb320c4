#include "encoding/recipe.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <format>
#include <ranges>
#include <set>
#include <stdexcept>

#include "report/text.hpp"

namespace s2vk {
namespace {

constexpr int most_settings = 10'000;

Words split_words(std::string_view text) {
    Words words;
    bool is_in_word = false;
    char quote = 0;
    for (const char letter : text) {
        if (quote == 0 && std::isspace(static_cast<unsigned char>(letter)) != 0) {
            is_in_word = false;
            continue;
        }
        if (!std::exchange(is_in_word, true)) {
            words.emplace_back();
        }
        if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
            quote = quote == 0 ? letter : '\0';
        } else {
            words.back() += letter;
        }
    }
    if (quote != 0) {
        throw std::invalid_argument("a quote is not closed");
    }
    return words;
}

Words split_list(std::string_view text, std::string_view separator) {
    Words parts;
    for (const auto part : std::views::split(text, separator)) {
        parts.emplace_back(part.begin(), part.end());
    }
    return parts;
}

Words range_values(const std::string& range) {
    const Words parts = split_list(range, "..");
    std::array<double, 3> numbers{NAN, NAN, 1};
    int decimals = 0;
    for (size_t index = 0; index < std::min(parts.size(), numbers.size()); ++index) {
        const std::string& part = parts[index];
        const char* end = part.data() + part.size();
        if (part.empty() || std::from_chars(part.data(), end, numbers[index]).ptr != end) {
            numbers[index] = NAN;
        }
        if (const size_t point = part.find('.'); point != std::string::npos) {
            decimals =
                std::clamp(static_cast<int>(part.size() - point - 1), decimals, log_decimals);
        }
    }
    const auto [first, last, step] = numbers;
    const double steps = std::floor(std::abs(last - first) / step + 1e-9);
    if (parts.size() > numbers.size() || !std::isfinite(steps) || step < 0) {
        throw std::invalid_argument(
            "{" + range + "} is not a range of numbers, such as {10..45} or {500..4000..100}k");
    }
    if (steps >= most_settings) {
        throw std::invalid_argument(std::format("{{{}}} has over {} steps", range, most_settings));
    }
    Words values;
    for (int index = 0; index <= static_cast<int>(steps); ++index) {
        values.push_back(fixed(first + std::copysign(step, last - first) * index, decimals));
    }
    return values;
}

/// Empty for braces that are not a list, such as those of drawtext.
Words list_values(const std::string& inside, bool follows_percent) {
    if (follows_percent) {
        return {};
    }
    return inside.find("..") == std::string::npos ? split_list(inside, ",") : range_values(inside);
}

struct List {
    size_t word;
    size_t place; ///< Of its "{}".
    Words values;
};

/// Leaves "{}" in place of each.
std::vector<List> take_lists(Words& words) {
    std::vector<List> lists;
    for (size_t index = 0; index < words.size(); ++index) {
        std::string& word = words[index];
        for (size_t open = word.find('{'); open != std::string::npos;
             open = word.find('{', open + 1)) {
            const size_t close = word.find('}', open);
            if (close == std::string::npos) {
                throw std::invalid_argument("'" + word + "' lacks a }; a list has no spaces");
            }
            Words values = list_values(word.substr(open + 1, close - open - 1),
                                       open > 0 && word[open - 1] == '%');
            if (!values.empty()) {
                word.erase(open + 1, close - open - 1);
                lists.push_back({index, open, std::move(values)});
            }
        }
    }
    return lists;
}

} // namespace

Recipe parse_recipe(const std::string& text) {
    const size_t equals = text.find('=');
    if (equals == std::string::npos || equals == 0 || text.starts_with('-')) {
        throw std::invalid_argument("it takes a name, then = and ffmpeg's options, as in "
                                    "'x264=-c:v libx264 -crf {20,25,30,35}'");
    }
    Recipe recipe{text.substr(0, equals), split_words(text.substr(equals + 1)), {}};
    const std::vector<List> lists = take_lists(recipe.pattern);
    const size_t count = lists.empty() ? 1 : lists[0].values.size();
    if (std::ranges::any_of(lists, [&](const List& list) { return list.values.size() != count; })) {
        throw std::invalid_argument("its lists advance together, so they must be of one length; "
                                    "give each preset an --encoder of its own");
    }
    std::set<Words> seen;
    for (size_t index = 0; index < count; ++index) {
        Setting setting{"", recipe.pattern};
        for (const List& list : std::views::reverse(lists)) {
            setting.options[list.word].replace(list.place, 2, list.values[index]);
            setting.value.insert(0, list.values[index] + (&list == &lists.back() ? "" : "-"));
        }
        if (seen.insert(setting.options).second) {
            recipe.settings.push_back(std::move(setting));
        }
    }
    return recipe;
}

std::string line_of(const Words& words) {
    std::string line;
    for (const std::string& word : words) {
        const bool is_plain = !word.empty() && word.find_first_of(" \t") == std::string::npos;
        line += (line.empty() ? "" : " ") + (is_plain ? word : '"' + word + '"');
    }
    return line;
}

} // namespace s2vk
