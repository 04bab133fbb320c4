#include <webp/demux.h>

#include "stills/readers/reader.hpp"

namespace s2vk {
namespace {

/// libwebp's animation decoder reads a single picture too.
class WebpReader final : public StillReader {
public:
    explicit WebpReader(Bytes bytes) : data_{bytes.data(), bytes.size()} {
        decoder_.reset(WebPAnimDecoderNew(&data_, nullptr));
        require(decoder_ && WebPAnimDecoderGetInfo(decoder_.get(), &info_) &&
                WebPGetFeatures(bytes.data(), bytes.size(), &features_) == VP8_STATUS_OK);
    }

    [[nodiscard]] bool is_animated() const override { return info_.frame_count > 1; }

    std::optional<Still> next() override {
        if (!WebPAnimDecoderHasMoreFrames(decoder_.get())) {
            return std::nullopt;
        }
        Still picture(info_.canvas_width, info_.canvas_height, 4, 8);
        uint8_t* canvas = nullptr;
        const int start = milliseconds_;
        require(WebPAnimDecoderGetNext(decoder_.get(), &canvas, &milliseconds_));
        picture.copy_from(canvas, picture.stride());
        picture.duration = (milliseconds_ - start) / 1000.0;
        picture.format.has_alpha = features_.has_alpha;
        if (const Bytes icc = chunk("ICCP"); !icc.empty()) {
            picture.set_profile(icc);
        }
        picture.orient(chunk("EXIF"));
        return picture;
    }

private:
    static void require(bool decoded) {
        if (!decoded) {
            throw std::runtime_error("libwebp finds it damaged or cut short");
        }
    }

    [[nodiscard]] Bytes chunk(const char* name) const {
        WebPChunkIterator found{};
        WebPDemuxGetChunk(WebPAnimDecoderGetDemuxer(decoder_.get()), name, 1, &found);
        const Bytes bytes(found.chunk.bytes, found.chunk.size);
        WebPDemuxReleaseChunkIterator(&found);
        return bytes;
    }

    WebPData data_;
    Owned<WebPAnimDecoder, WebPAnimDecoderDelete> decoder_;
    WebPAnimInfo info_{};
    WebPBitstreamFeatures features_{};
    int milliseconds_ = 0;
};

} // namespace

std::unique_ptr<StillReader> open_webp(const ReaderInput& input) {
    return std::make_unique<WebpReader>(input.bytes);
}

} // namespace s2vk
