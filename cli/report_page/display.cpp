#include "report_page/display.hpp"

#include <algorithm>
#include <cmath>

#include <webp/encode.h>

#include "base/scope_exit.hpp"
#include "color/area.hpp"
#include "color/format.hpp"
#include "color/linear_reader.hpp"
#include "color/profile.hpp"

namespace s2vk {
namespace {

/// Undoes the curve that a picture was read by. Players show SDR codes as they are, and another
/// curve would merge some of them, and the artefacts with them.
class SignalTable {
public:
    explicit SignalTable(int transfer) : signals_(steps + 1) {
        const int curve = curve_of(transfer).value_or(curve_srgb);
        const ToneCurve tone = curve == curve_gamma22   ? ToneCurve{2.2}
                               : curve == curve_gamma24 ? ToneCurve{2.4}
                               : curve == curve_gamma28 ? ToneCurve{2.8}
                                                        : srgb_curve;
        for (int step = 0; step <= steps; ++step) {
            const double light = std::pow(static_cast<double>(step) / steps, 2);
            signals_[step] = static_cast<float>(
                light < tone.c * tone.d ? light / tone.c
                                        : (std::pow(light, 1 / tone.exponent) - tone.b) / tone.a);
        }
    }

    [[nodiscard]] float operator()(float light) const {
        return signals_[nearest(std::sqrt(std::clamp(light, 0.0F, 1.0F)), steps)];
    }

    /// The nearest of the whole numbers up to `most`, for a share from 0 to 1.
    static int nearest(float share, int most) {
        return (static_cast<int>(share * static_cast<float>(2 * most)) + 1) / 2;
    }

private:
    static constexpr int steps = 1 << 14; ///< Even in the root of the light.

    std::vector<float> signals_;
};

uint8_t code_of(float signal) {
    return static_cast<uint8_t>(SignalTable::nearest(std::clamp(signal, 0.0F, 1.0F), 255));
}

/// What HDR light, with 100 nits at 1, is multiplied by. Up to there it keeps its contrast; above,
/// a logarithm takes 10,000 nits to white, so that no highlight is clipped.
float tone_gain(float brightest) {
    constexpr float exposure = 0.5F;
    constexpr float shoulder = 0.154F;
    return brightest <= 1
               ? exposure
               : exposure * (1 + shoulder * std::log1p((brightest - 1) / shoulder)) / brightest;
}

} // namespace

Bitmap display(Conversion conversion, const S2vkPicture& picture, const S2vkArea& part,
               int transfer) {
    constexpr int alpha_component = 3;
    const int alpha = std::exchange(conversion.flags.alpha, alpha_none);
    LinearReader colors;
    colors.start(conversion, picture, 0);
    ComponentReader opacities;
    if (alpha != alpha_none) {
        opacities.start(conversion, picture, alpha_component);
    }
    FloatRows rows;
    rows.reshape(conversion.output.width, channel_count);
    const ChannelRows linear = {rows.row(0), rows.row(1), rows.row(2)};
    const SignalTable signal_of(transfer);
    const bool maps_tones = is_hdr(transfer);

    Bitmap bitmap{size_of(part), alpha == alpha_none ? 3 : 4, {}};
    bitmap.bytes.resize(static_cast<size_t>(bitmap.stride()) * part.height);
    uint8_t* code = bitmap.bytes.data();
    for (int y = part.top; y < part.top + part.height; ++y) {
        colors.read(y, linear);
        const float* samples = alpha == alpha_none ? nullptr : opacities.row(y);
        for (int x = part.left; x < part.left + part.width; ++x) {
            const float gain =
                maps_tones ? tone_gain(std::max({linear[0][x], linear[1][x], linear[2][x]})) : 1;
            const float opacity =
                samples == nullptr ? 1 : samples[x] * conversion.factors.scale[alpha_component];
            const float weight = alpha == alpha_premultiplied && opacity > 0 ? 1 / opacity : 1;
            for (const float* channel : linear) {
                *code++ = code_of(weight * signal_of(gain * channel[x]));
            }
            if (samples != nullptr) {
                *code++ = code_of(opacity);
            }
        }
    }
    return bitmap;
}

std::string webp_file(const Bitmap& bitmap, const S2vkArea& part, Fidelity fidelity) {
    WebPConfig config;
    WebPPicture picture;
    if (WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0) {
        throw std::runtime_error("libwebp is not the version that this was built for");
    }
    const ScopeExit free_picture([&] { WebPPictureFree(&picture); });
    config.lossless = picture.use_argb = static_cast<int>(fidelity == Fidelity::lossless);
    // The next method takes four times as long, to save a tenth of the bytes at most.
    config.method = 0;
    config.quality = fidelity == Fidelity::lossless ? 0 : 92;

    std::string file;
    picture.width = part.width;
    picture.height = part.height;
    picture.custom_ptr = &file;
    picture.writer = [](const uint8_t* bytes, size_t count, const WebPPicture* written) {
        static_cast<std::string*>(written->custom_ptr)->append(bytes, bytes + count);
        return 1;
    };
    const auto import_pixels = bitmap.channels == 4 ? WebPPictureImportRGBA : WebPPictureImportRGB;
    const uint8_t* first =
        bitmap.bytes.data() + ptrdiff_t{part.top} * bitmap.stride() + part.left * bitmap.channels;
    if (import_pixels(&picture, first, bitmap.stride()) == 0 ||
        WebPEncode(&config, &picture) == 0) {
        throw std::runtime_error("libwebp gave error " + std::to_string(picture.error_code));
    }
    return file;
}

} // namespace s2vk
