#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace s2vk {

/// Text in aligned columns. A column whose cells are all empty is left out.
class Table {
public:
    enum Alignment { left, right };

    struct Column {
        std::string heading;
        Alignment alignment = left;
    };

    explicit Table(std::vector<Column> columns) : columns_(std::move(columns)) {}

    /// Takes a cell for each column.
    void add(std::vector<std::string> cells);
    void print(std::ostream& out) const;

    /// After an empty line, and only if it has rows.
    void print_as_paragraph(std::ostream& out) const;

private:
    std::vector<Column> columns_;
    std::vector<std::vector<std::string>> rows_;
};

} // namespace s2vk
