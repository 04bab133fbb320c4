#include <jxl/cms.h>
#include <jxl/decode.h>
#include <jxl/thread_parallel_runner.h>

#include "color/profile.hpp"
#include "stills/readers/reader.hpp"

namespace s2vk {
namespace {

/// Gives what djxl writes: the original's colour space and depth, turned upright.
class JxlReader final : public StillReader {
public:
    explicit JxlReader(const ReaderInput& input)
        : runner_(JxlThreadParallelRunnerCreate(nullptr, input.threads > 1 ? input.threads : 0)),
          decoder_(JxlDecoderCreate(nullptr)) {
        if (!runner_ || !decoder_) {
            throw std::bad_alloc();
        }
        check(JxlDecoderSetParallelRunner(decoder_.get(), JxlThreadParallelRunner, runner_.get()));
        check(JxlDecoderSubscribeEvents(decoder_.get(), JXL_DEC_COLOR_ENCODING | JXL_DEC_FRAME |
                                                            JXL_DEC_FULL_IMAGE));
        check(JxlDecoderSetInput(decoder_.get(), input.bytes.data(), input.bytes.size()));
        JxlDecoderCloseInput(decoder_.get());
        check(JxlDecoderProcessInput(decoder_.get()), JXL_DEC_COLOR_ENCODING);
        check(JxlDecoderGetBasicInfo(decoder_.get(), &info_));
        read_color();
    }

    [[nodiscard]] bool is_animated() const override { return info_.have_animation; }

    std::optional<Still> next() override {
        const JxlDecoderStatus status = JxlDecoderProcessInput(decoder_.get());
        if (status == JXL_DEC_SUCCESS) {
            return std::nullopt;
        }
        check(status, JXL_DEC_FRAME);
        JxlFrameHeader header;
        check(JxlDecoderGetFrameHeader(decoder_.get(), &header));

        const int depth = info_.exponent_bits_per_sample > 0 ? 32
                          : info_.bits_per_sample > 8        ? 16
                                                             : 8;
        const JxlPixelFormat layout = {info_.num_color_channels + (info_.alpha_bits > 0 ? 1 : 0),
                                       depth == 32   ? JXL_TYPE_FLOAT
                                       : depth == 16 ? JXL_TYPE_UINT16
                                                     : JXL_TYPE_UINT8,
                                       JXL_NATIVE_ENDIAN, 0};
        Still picture(info_.xsize, info_.ysize, static_cast<int>(layout.num_channels), depth);
        check(JxlDecoderProcessInput(decoder_.get()), JXL_DEC_NEED_IMAGE_OUT_BUFFER);
        check(JxlDecoderSetImageOutBuffer(decoder_.get(), &layout, picture.row(0),
                                          picture.row_bytes() * info_.ysize));
        check(JxlDecoderProcessInput(decoder_.get()), JXL_DEC_FULL_IMAGE);

        picture.format.premultiplied = info_.alpha_premultiplied;
        describe_color(picture);
        if (is_animated()) {
            picture.duration = 1.0 * header.duration * info_.animation.tps_denominator /
                               info_.animation.tps_numerator;
        }
        return picture;
    }

private:
    static void check(JxlDecoderStatus status, JxlDecoderStatus expected = JXL_DEC_SUCCESS) {
        if (status != expected) {
            throw std::runtime_error("libjxl finds it damaged or cut short");
        }
    }

    [[nodiscard]] std::vector<uint8_t> profile_of(JxlColorProfileTarget target) const {
        size_t size = 0;
        check(JxlDecoderGetICCProfileSize(decoder_.get(), target, &size));
        std::vector<uint8_t> icc(size);
        check(JxlDecoderGetColorAsICCProfile(decoder_.get(), target, icc.data(), size));
        return icc;
    }

    void read_color() {
        is_enumerated_ =
            JxlDecoderGetColorAsEncodedProfile(decoder_.get(), JXL_COLOR_PROFILE_TARGET_ORIGINAL,
                                               &color_) == JXL_DEC_SUCCESS;
        // Unasked, libjxl gives a lossy picture that has an ICC profile in clipped sRGB.
        if (!info_.uses_original_profile && !is_enumerated_) {
            const std::vector<uint8_t> icc = profile_of(JXL_COLOR_PROFILE_TARGET_ORIGINAL);
            check(JxlDecoderSetCms(decoder_.get(), *JxlGetDefaultCms()));
            check(JxlDecoderSetOutputColorProfile(decoder_.get(), nullptr, icc.data(), icc.size()));
        }
        icc_ = profile_of(JXL_COLOR_PROFILE_TARGET_DATA);
    }

    /// Tags where they will do, so that a lossless copy is read exactly as its source is.
    void describe_color(Still& picture) const {
        constexpr int display_p3 = 12;
        const int primaries = color_.color_space == JXL_COLOR_SPACE_GRAY ? primaries_bt709
                              : color_.primaries == JXL_PRIMARIES_P3     ? display_p3
                                                                         : int{color_.primaries};
        const std::optional<Primaries> corners = chromaticities_of(primaries);
        if (!is_enumerated_ || color_.white_point != JXL_WHITE_POINT_D65 || !corners) {
            picture.set_profile(icc_);
        } else if (color_.transfer_function == JXL_TRANSFER_FUNCTION_GAMMA) {
            picture.format.profile = parametric_profile({1 / color_.gamma}, *corners);
        } else {
            picture.set_tags(color_.transfer_function, primaries);
        }
    }

    Owned<void, JxlThreadParallelRunnerDestroy> runner_;
    Owned<JxlDecoder, JxlDecoderDestroy> decoder_;
    // NOLINTBEGIN(bugprone-invalid-enum-default-initialization): libjxl fills them in
    JxlBasicInfo info_{};
    bool is_enumerated_ = false;
    JxlColorEncoding color_{};
    // NOLINTEND(bugprone-invalid-enum-default-initialization)
    std::vector<uint8_t> icc_;
};

} // namespace

std::unique_ptr<StillReader> open_jxl(const ReaderInput& input) {
    return std::make_unique<JxlReader>(input);
}

} // namespace s2vk
