#include <libheif/heif.h>

#include "stills/readers/reader.hpp"

namespace s2vk {
namespace {

void check(const heif_error& error) {
    if (error.code != heif_error_Ok) {
        throw std::runtime_error(error.message);
    }
}

void describe_color(const heif_image_handle* handle, Still& picture) {
    heif_color_profile_nclx* tags = nullptr;
    if (const size_t size = heif_image_handle_get_raw_color_profile_size(handle); size > 0) {
        std::vector<uint8_t> icc(size);
        check(heif_image_handle_get_raw_color_profile(handle, icc.data()));
        picture.set_profile(icc);
    } else if (heif_image_handle_get_nclx_color_profile(handle, &tags).code == heif_error_Ok) {
        const Owned<heif_color_profile_nclx, heif_nclx_color_profile_free> owned(tags);
        picture.set_tags(tags->transfer_characteristics, tags->color_primaries);
    }
}

/// As heif-dec writes it, with zeros below. Even so small a difference moves a score by tenths.
void widen_to_16_bits(Still& picture) {
    const int depth = picture.format.components[0].depth;
    if (depth <= 8) {
        return;
    }
    for (int y = 0; y < picture.format.height; ++y) {
        for (uint16_t& sample :
             std::span(reinterpret_cast<uint16_t*>(picture.row(y)), picture.row_bytes() / 2)) {
            sample = static_cast<uint16_t>(sample << (16 - depth));
        }
    }
    for (S2vkComponent& component : picture.format.components) {
        component.depth = 16;
    }
}

/// libheif joins grids, crops and turns by itself.
Still decode_heic(const ReaderInput& input) {
    static const heif_error started = heif_init(nullptr);
    check(started);
    const Owned<heif_context, heif_context_free> context(heif_context_alloc());
    heif_context_set_max_decoding_threads(context.get(), input.threads > 1 ? input.threads : 0);
    check(heif_context_read_from_memory_without_copy(context.get(), input.bytes.data(),
                                                     input.bytes.size(), nullptr));
    heif_image_handle* handle = nullptr;
    check(heif_context_get_primary_image_handle(context.get(), &handle));
    const Owned<heif_image_handle, heif_image_handle_release> owned_handle(handle);

    const bool has_alpha = heif_image_handle_has_alpha_channel(handle) != 0;
    const heif_chroma layout =
        heif_image_handle_get_luma_bits_per_pixel(handle) > 8
            ? (has_alpha ? heif_chroma_interleaved_RRGGBBAA_LE : heif_chroma_interleaved_RRGGBB_LE)
            : (has_alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB);
    const Owned<heif_decoding_options, heif_decoding_options_free> options(
        heif_decoding_options_alloc());
    options->strict_decoding = 1; // or a tile that fails is left blank
    heif_image* image = nullptr;
    check(heif_decode_image(handle, &image, heif_colorspace_RGB, layout, options.get()));
    const Owned<heif_image, heif_image_release> owned_image(image);

    constexpr heif_channel all = heif_channel_interleaved;
    Still picture(heif_image_get_width(image, all), heif_image_get_height(image, all),
                  has_alpha ? 4 : 3, heif_image_get_bits_per_pixel_range(image, all));
    int stride = 0;
    const uint8_t* pixels = heif_image_get_plane_readonly(image, all, &stride);
    picture.copy_from(pixels, stride);
    widen_to_16_bits(picture);
    picture.format.premultiplied = has_alpha && heif_image_handle_is_premultiplied_alpha(handle);
    describe_color(handle, picture);
    return picture;
}

} // namespace

std::unique_ptr<StillReader> open_heic(const ReaderInput& input) {
    return std::make_unique<OneStill>([input] { return decode_heic(input); });
}

} // namespace s2vk
