#pragma once

#include <string>
#include <vector>

#include "report/json.hpp"
#include "report/row.hpp"
#include "report/totals.hpp"

namespace s2vk {

/// The record of a run: a log in memory.
struct Record {
    std::string origin; // its file, for messages
    std::string group;  // if any, it replaces those in the settings
    Json settings;
    std::vector<Row> rows;
    Json changes = Json::array();
    Totals totals;
    bool has_summary = false;

    /// Takes in a JSON log, or the next line of a JSONL one.
    void take(const Json& part);

    [[nodiscard]] size_t inputs() const { return settings.at("distorted").size(); }
    [[nodiscard]] S2vkSegment segment() const;

    /// The settings that hold at the run's last frame.
    [[nodiscard]] const Json& last_setup() const {
        return changes.empty() ? settings : changes.back();
    }
};

/// Reads a JSON or JSONL log, however it is indented.
Record read_record(const std::string& path);

/// All zero where `owner` lacks it.
S2vkArea read_area(const Json& owner, const char* key);

/// Throws unless the runs have equal values at each of these JSON pointers into their settings,
/// where both have one.
void require_same(const Record& first, const Record& second,
                  const std::vector<std::string>& pointers);

/// Throws unless the runs read the same file in the same way, as far as both tell. `file` is
/// "reference" or "distorted/0".
void require_same_file(const Record& first, const Record& second, const std::string& file);

/// Equality whatever the order of keys, which tools that reformat JSON change.
bool same_values(const Json& first, const Json& second);

} // namespace s2vk
