#include "table.hpp"

#include <algorithm>
#include <ostream>

#include "wording.hpp"

namespace s2vk {
namespace {

/// In UTF-8 characters.
size_t width_of(const std::string& text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

} // namespace

void Table::add(std::vector<std::string> cells) {
    std::ranges::transform(cells, cells.begin(), printable);
    rows_.push_back(std::move(cells));
}

void Table::print_as_paragraph(std::ostream& out) const {
    if (!rows_.empty()) {
        print(out << "\n");
    }
}

void Table::print(std::ostream& out) const {
    std::vector<std::string> lines(rows_.size() + 1);
    for (size_t index = 0; index < columns_.size(); ++index) {
        size_t width = 0;
        for (const auto& row : rows_) {
            width = std::max(width, width_of(row[index]));
        }
        if (width == 0) {
            continue;
        }
        const Column& column = columns_[index];
        width = std::max(width, width_of(column.heading));
        for (size_t line = 0; line < lines.size(); ++line) {
            const std::string& cell = line == 0 ? column.heading : rows_[line - 1][index];
            const std::string padding(width - width_of(cell), ' ');
            lines[line] += (column.alignment == left ? cell + padding : padding + cell) + "  ";
        }
    }
    for (const std::string& line : lines) {
        out << line.substr(0, line.find_last_not_of(' ') + 1) << "\n";
    }
}

} // namespace s2vk
