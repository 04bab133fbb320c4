#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <jpeglib.h>

#include <jerror.h>

#include "base/scope_exit.hpp"
#include "stills/readers/reader.hpp"

namespace s2vk {
namespace {

constexpr int exif_marker = JPEG_APP0 + 1;
constexpr int icc_marker = JPEG_APP0 + 2;

[[noreturn]] void throw_jpeg_error(j_common_ptr decoder) {
    std::array<char, JMSG_LENGTH_MAX> text{};
    decoder->err->format_message(decoder, text.data());
    throw std::runtime_error(text.data());
}

/// libjpeg only warns where it makes up the pixels of a damaged file.
void throw_on_damage(j_common_ptr decoder, int /*level*/) {
    const int code = decoder->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
        code == JWRN_MUST_RESYNC) {
        throw_jpeg_error(decoder);
    }
}

std::vector<uint8_t> exif_of(const jpeg_decompress_struct& decoder) {
    for (jpeg_saved_marker_ptr marker = decoder.marker_list; marker; marker = marker->next) {
        if (marker->marker == exif_marker && marker->data_length > 6 &&
            std::memcmp(marker->data, "Exif\0", 5) == 0) {
            return {marker->data, marker->data + marker->data_length};
        }
    }
    return {};
}

Still decode_jpeg(const ReaderInput& input) {
    jpeg_error_mgr errors{};
    jpeg_decompress_struct decoder{};
    decoder.err = jpeg_std_error(&errors);
    errors.error_exit = throw_jpeg_error;
    errors.emit_message = throw_on_damage;
    jpeg_create_decompress(&decoder);
    const ScopeExit destroy([&] { jpeg_destroy_decompress(&decoder); });
    jpeg_mem_src(&decoder, input.bytes.data(), input.bytes.size());
    jpeg_save_markers(&decoder, exif_marker, 0xFFFF);
    jpeg_save_markers(&decoder, icc_marker, 0xFFFF);
    jpeg_read_header(&decoder, TRUE);
    if (decoder.num_components != 1 && decoder.num_components != 3) {
        throw std::runtime_error("it is CMYK, or has other inks; convert it to RGB first");
    }

    Still picture(decoder.image_width, decoder.image_height, decoder.num_components, 8);
    JOCTET* icc = nullptr;
    if (unsigned size = 0; jpeg_read_icc_profile(&decoder, &icc, &size)) {
        const Owned<JOCTET, std::free> owned(icc);
        picture.set_profile({icc, size});
    }
    jpeg_start_decompress(&decoder);
    while (decoder.output_scanline < decoder.output_height) {
        JSAMPROW row = picture.row(static_cast<int>(decoder.output_scanline));
        jpeg_read_scanlines(&decoder, &row, 1);
    }
    picture.orient(exif_of(decoder));
    return picture;
}

} // namespace

std::unique_ptr<StillReader> open_jpeg(const ReaderInput& input) {
    return std::make_unique<OneStill>([input] { return decode_jpeg(input); });
}

} // namespace s2vk
