#include "results/csv.hpp"

#include <algorithm>
#include <vector>

namespace s2vk {
namespace {

std::string value_cell(const Json& value) {
    if (value.is_string()) {
        return csv_cell(value, "'");
    }
    const std::string text = to_text(value);
    return text == "null" ? "" : text;
}

} // namespace

std::string csv_cell(const std::string& text, const std::string& guard) {
    std::string cell = "\"" + (text.find_first_of("=+-@\t\r") == 0 ? guard : "");
    for (const char letter : text) {
        cell.append(letter == '"' ? 2 : 1, letter);
    }
    return cell + '"';
}

std::string summary_csv(const Json& summary) {
    std::vector<Json> rows;
    Json columns;
    for (const auto& [list, entries] : summary.items()) {
        for (const Json& entry : entries) {
            if (entry.is_object()) {
                rows.push_back({{"table", list}});
                rows.back().update(entry);
                columns.update(rows.back());
            }
        }
    }
    std::string text;
    const auto add_line = [&](const auto& cell_of) {
        for (const auto& column : columns.items()) {
            text += cell_of(column.key()) + ",";
        }
        text.back() = '\n';
    };
    add_line([](const std::string& key) { return key; });
    for (const Json& row : rows) {
        add_line([&](const std::string& key) { return value_cell(row.value(key, Json())); });
    }
    return text;
}

} // namespace s2vk
