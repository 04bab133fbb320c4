#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace s2vk {

using Json = nlohmann::ordered_json;

/// One line, unless indented. Bytes that are not UTF-8, which file names may hold, become U+FFFD.
inline std::string to_text(const Json& value, int indent = -1) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

} // namespace s2vk
