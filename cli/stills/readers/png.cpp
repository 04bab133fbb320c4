#include <cstring>
#include <string_view>

#include <png.h>

#include "color/profile.hpp"
#include "stills/readers/reader.hpp"

namespace s2vk {
namespace {

class PngDecoder {
public:
    explicit PngDecoder(Bytes bytes)
        : rest_(bytes), png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, warn)),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) {
            throw std::bad_alloc();
        }
    }
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    void read_header() {
        png_set_read_fn(png_, this, supply);
        // Releases of libpng differ in which of these they know.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_ALWAYS,
                                    reinterpret_cast<png_const_bytep>("acTL\0cICP\0eXIf"), 3);
        png_read_info(png_, info_);
    }

    [[nodiscard]] bool is_animated() const { return !chunk("acTL").empty(); }

    Still read_picture() {
        png_set_expand(png_);
        png_set_swap(png_);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        Still picture(png_get_image_width(png_, info_), png_get_image_height(png_, info_),
                      png_get_channels(png_, info_), png_get_bit_depth(png_, info_));
        for (int row = 0; row < passes * picture.format.height; ++row) {
            png_read_row(png_, picture.row(row % picture.format.height), nullptr);
        }
        png_read_end(png_, info_);
        describe_color(picture);
        picture.orient(chunk("eXIf"));
        return picture;
    }

private:
    [[noreturn]] static void fail(png_structp /*png*/, png_const_charp text) {
        throw std::runtime_error(text);
    }

    static void warn(png_structp png, png_const_charp text) {
        // Converters leave an RGB profile on a grey picture, and viewers ignore it.
        if (const std::string_view warning(text);
            warning.starts_with("iCCP") && warning.find("not permitted") == warning.npos) {
            static_cast<PngDecoder*>(png_get_error_ptr(png))->doubts_profile_ = true;
        }
    }

    static void supply(png_structp png, png_bytep bytes, size_t count) {
        Bytes& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
        if (count > rest.size()) {
            throw std::runtime_error("it is cut short");
        }
        std::memcpy(bytes, rest.data(), count);
        rest = rest.subspan(count);
    }

    [[nodiscard]] Bytes chunk(std::string_view name) const {
        png_unknown_chunkp chunks = nullptr;
        const int count = png_get_unknown_chunks(png_, info_, &chunks);
        for (const png_unknown_chunk& chunk : std::span(chunks, count)) {
            if (name == reinterpret_cast<const char*>(chunk.name)) {
                return {chunk.data, chunk.size};
            }
        }
        return {};
    }

    /// In the specification's order of precedence.
    void describe_color(Still& picture) const {
        if (const Bytes tags = chunk("cICP"); tags.size() == 4) {
            picture.set_tags(tags[1], tags[0]);
            picture.format.range = tags[3] != 0 ? S2VK_RANGE_FULL : S2VK_RANGE_LIMITED;
            return;
        }
        png_charp name = nullptr;
        png_bytep icc = nullptr;
        png_uint_32 size = 0;
        if (int method = 0;
            png_get_iCCP(png_, info_, &name, &method, &icc, &size) || doubts_profile_) {
            picture.set_profile({icc, size});
            return;
        }
        if (png_get_valid(png_, info_, PNG_INFO_sRGB)) {
            return;
        }
        double gamma = 0;
        const bool has_gamma = png_get_gAMA(png_, info_, &gamma) && gamma > 0;
        Primaries corners = bt709_chromaticities;
        auto& [red, green, blue, white] = corners;
        if (png_get_cHRM(png_, info_, &white.x, &white.y, &red.x, &red.y, &green.x, &green.y,
                         &blue.x, &blue.y) ||
            has_gamma) {
            picture.format.profile =
                parametric_profile(has_gamma ? ToneCurve{1 / gamma} : srgb_curve, corners);
        }
    }

    Bytes rest_;
    bool doubts_profile_ = false; ///< libpng drops a damaged one with only a warning.
    png_structp png_;
    png_infop info_;
};

} // namespace

std::unique_ptr<StillReader> open_png(const ReaderInput& input) {
    const auto decoder = std::make_shared<PngDecoder>(input.bytes);
    decoder->read_header();
    if (decoder->is_animated()) {
        return open_with_ffmpeg(input);
    }
    return std::make_unique<OneStill>([decoder] { return decoder->read_picture(); });
}

} // namespace s2vk
