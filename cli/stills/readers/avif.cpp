#include "stills/readers/avif_rgb.hpp"
#include "stills/readers/reader.hpp"

namespace s2vk {
namespace {

class AvifReader final : public StillReader {
public:
    explicit AvifReader(const ReaderInput& input) : decoder_(avifDecoderCreate()) {
        if (!decoder_) {
            throw std::bad_alloc();
        }
        decoder_->codecChoice = S2VK_AVIF_CODEC;
        decoder_->maxThreads = input.threads;
        decoder_->strictFlags = AVIF_STRICT_DISABLED; // as browsers are
        decoder_->ignoreExif = decoder_->ignoreXMP = AVIF_TRUE;
        check(avifDecoderSetIOMemory(decoder_.get(), input.bytes.data(), input.bytes.size()));
        check(avifDecoderParse(decoder_.get()));
    }

    [[nodiscard]] bool is_animated() const override { return decoder_->imageCount > 1; }

    std::optional<Still> next() override {
        if (decoder_->imageIndex + 1 >= decoder_->imageCount) {
            return std::nullopt;
        }
        check(avifDecoderNextImage(decoder_.get()));
        const avifImage& image = *decoder_->image;
        Still picture = to_rgb(image);
        picture.duration = decoder_->imageTiming.duration;
        if (image.icc.size > 0) {
            picture.set_profile({image.icc.data, image.icc.size});
        } else {
            picture.set_tags(image.transferCharacteristics, image.colorPrimaries);
        }
        transform(image, picture);
        return picture;
    }

private:
    void check(avifResult result) const {
        if (result != AVIF_RESULT_OK) {
            const std::string detail = decoder_->diag.error;
            throw std::runtime_error(avifResultToString(result) +
                                     (detail.empty() ? "" : " (" + detail + ")"));
        }
    }

    /// At the depth that avifdec writes.
    [[nodiscard]] Still to_rgb(const avifImage& image) const {
        const bool has_alpha = image.alphaPlane != nullptr;
        avifRGBImage rgb;
        avifRGBImageSetDefaults(&rgb, &image);
        rgb.format = has_alpha ? AVIF_RGB_FORMAT_RGBA : AVIF_RGB_FORMAT_RGB;
        rgb.depth = image.depth > 8 ? 16 : 8;
        Still picture(image.width, image.height, has_alpha ? 4 : 3, static_cast<int>(rgb.depth));
        rgb.pixels = picture.row(0);
        rgb.rowBytes = picture.stride();
        if (avifLibYUVVersion() != 0 || !convert_as_libyuv(image, picture)) {
            check(avifImageYUVToRGB(&image, &rgb));
        }
        return picture;
    }

    /// In the order that the standard gives.
    void transform(const avifImage& image, Still& picture) const {
        if (image.transformFlags & AVIF_TRANSFORM_PASP) {
            picture.format.aspect_num = static_cast<int>(image.pasp.hSpacing);
            picture.format.aspect_den = static_cast<int>(image.pasp.vSpacing);
        }
        if (image.transformFlags & AVIF_TRANSFORM_CLAP) {
            avifCropRect kept;
            check(avifCropRectFromCleanApertureBox(&kept, &image.clap, image.width, image.height,
                                                   &decoder_->diag)
                      ? AVIF_RESULT_OK
                      : AVIF_RESULT_BMFF_PARSE_FAILED);
            picture.crop({static_cast<int>(kept.x), static_cast<int>(kept.y),
                          static_cast<int>(kept.width), static_cast<int>(kept.height)});
        }
        if (image.transformFlags & AVIF_TRANSFORM_IROT) {
            constexpr int counterclockwise[] = {1, 8, 3, 6};
            picture.orient(counterclockwise[image.irot.angle % 4]);
        }
        if (image.transformFlags & AVIF_TRANSFORM_IMIR) {
            picture.orient(image.imir.axis == 0 ? 4 : 2);
        }
    }

    Owned<avifDecoder, avifDecoderDestroy> decoder_;
};

} // namespace

std::unique_ptr<StillReader> open_avif(const ReaderInput& input) {
    return std::make_unique<AvifReader>(input);
}

} // namespace s2vk
