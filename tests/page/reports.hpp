#pragma once

#include <gtest/gtest.h>

#include "analysis/study.hpp"
#include "cli/support.hpp"

namespace s2vk::test {

struct Rgba {
    int width = 0;
    int height = 0;
    std::vector<uint8_t> bytes;

    static Rgba of_webp(std::string_view file);
    /// Of a WebP file in base 64, with or without a data URL's start.
    static Rgba of_text(const std::string& text);

    [[nodiscard]] int at(int x, int y, int channel = 1) const;
    /// The number of the frame of coded.mkv that this shows.
    [[nodiscard]] int barcode() const;
};

/// What a report tells its scripts.
Json data_of(const std::string& html);

/// A study of made-up scores, whose encodes are called "0", "1" and so on.
Study made_up_study(int encodes, int64_t frames,
                    const std::function<double(int encode, int64_t frame)>& score);

/// A folder with coded.mkv: 100 moving frames of 128×72 at 25 fps, each with its number as a
/// barcode along the top.
class WithBarcodes : public testing::Test {
protected:
    /// Runs a shell script there. `ff` is ffmpeg, and $lossy and $lossless are its options.
    void make(const std::string& script);

    /// Runs the command there, with these words as its arguments, and gives its report.
    std::string report_of(const std::string& arguments);

    /// Of the last report's log.
    [[nodiscard]] Study logged_study() const;

    TempFolder folder;
};

} // namespace s2vk::test
