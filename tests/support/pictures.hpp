// Pictures in any layout, with seeded content.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ssimulacra2_vk.h"

namespace s2vk::test {

struct NamedFormat {
    std::string name; ///< FFmpeg's.
    S2vkFormat format;
};

/// Untagged formats of every family: planar, semi-planar and packed YUV in each subsampling and
/// depth, grey, planar and packed RGB, alpha, palette and float.
std::vector<NamedFormat> all_formats(int width, int height);

/// One of all_formats, by name.
S2vkFormat named_format(const std::string& name, int width, int height);

/// The format with every tag filled in, as when it is compared with itself.
S2vkFormat settled(const S2vkFormat& format);

struct Strides {
    int padding = 0;      ///< Words of the plane after each row but the last in memory.
    bool flipped = false; ///< Negative strides.
};

/// Owns its planes, and not a byte more than the library may read. Codes start at zero.
class TestPicture {
public:
    explicit TestPicture(const S2vkFormat& format, Strides strides = {});

    [[nodiscard]] const S2vkFormat& format() const { return format_; }
    [[nodiscard]] S2vkPicture picture() const;

    /// Coordinates are the component's own. A float's code is its bits.
    [[nodiscard]] uint32_t code(int component, int x, int y) const;
    void set_code(int component, int x, int y, uint32_t code);

    [[nodiscard]] uint32_t palette_entry(uint32_t index) const;
    void set_palette_entry(uint32_t index, uint32_t entry);

    /// Sets each sample to `code_at(component, x, y)`.
    template <class Function> void fill(const Function& code_at) {
        for (int component = 0; component < 4; ++component) {
            for (int y = 0; y < heights_[component]; ++y) {
                for (int x = 0; x < widths_[component]; ++x) {
                    set_code(component, x, y, code_at(component, x, y));
                }
            }
        }
    }

private:
    struct Plane {
        std::vector<uint8_t> bytes;
        ptrdiff_t first_row;
        ptrdiff_t stride;
    };

    [[nodiscard]] ptrdiff_t position(int component, int x, int y) const;

    S2vkFormat format_;
    std::vector<Plane> planes_;
    int widths_[4] = {};
    int heights_[4] = {};
};

/// Gradients, edges and texture that depend on `seed` alone, whatever the size and layout, plus
/// noise of up to `noise` of the full range. Two noises make a reference and a distorted picture.
TestPicture scene_picture(const S2vkFormat& format, uint32_t seed, double noise = 0,
                          Strides strides = {});

/// Any codes at all, half of them the lowest or highest; floats include NaN and infinities.
TestPicture extreme_picture(const S2vkFormat& format, uint32_t seed, Strides strides = {});

/// check_picture_bytes as RGB24.
TestPicture check_picture(int width, int height, int step);

} // namespace s2vk::test
