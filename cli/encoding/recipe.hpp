#pragma once

#include <string>
#include <vector>

namespace s2vk {

using Words = std::vector<std::string>;

/// One of the settings that a recipe lists.
struct Setting {
    std::string value; ///< "25"; of several lists, "2M-4M".
    Words options;     ///< ffmpeg's, with that value in place.
};

/// An encoder, and the settings to try it with.
struct Recipe {
    std::string name;
    Words pattern; ///< Its options, with "{}" for each list.
    std::vector<Setting> settings;
};

/// Reads "x264=-c:v libx264 -crf {20,25}". Quotes join words, and nothing else is special but the
/// lists {A,B}, {FIRST..LAST} and {FIRST..LAST..STEP}. Throws std::invalid_argument.
Recipe parse_recipe(const std::string& text);

/// The words as one line, for people to read.
std::string line_of(const Words& words);

} // namespace s2vk
