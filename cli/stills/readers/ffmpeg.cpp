#include <format>

#include "decode/video_reader.hpp"
#include "stills/readers/reader.hpp"

namespace s2vk {
namespace {

AVPixelFormat pixel_format_of(int channels, bool is_deep) {
    constexpr AVPixelFormat layouts[2][4] = {
        {AV_PIX_FMT_GRAY8, AV_PIX_FMT_YA8, AV_PIX_FMT_RGB24, AV_PIX_FMT_RGBA},
        {AV_PIX_FMT_GRAY16, AV_PIX_FMT_YA16, AV_PIX_FMT_RGB48, AV_PIX_FMT_RGBA64}};
    return layouts[is_deep ? 1 : 0][channels - 1];
}

Still to_still(const DecodedFrame& decoded) {
    const AVFrame& frame = *decoded.frame;
    const S2vkFormat& format = decoded.picture->format;
    const int channels = (format.model == S2VK_MODEL_GRAY ? 1 : 3) + format.has_alpha;
    const bool is_deep = av_pix_fmt_desc_get(ff_s2_software_format(&frame))->comp[0].depth > 8;
    const AVPixelFormat layout = pixel_format_of(channels, is_deep);

    Still picture(frame.width, frame.height, channels, is_deep ? 16 : 8);
    const AvFrame converted =
        frame.format == layout
            ? nullptr
            : filtered(frame,
                       std::format("scale=flags=bicubic+accurate_rnd+full_chroma_int,format={}",
                                   av_get_pix_fmt_name(layout)));
    const AVFrame& pixels = converted ? *converted : frame;
    picture.copy_from(pixels.data[0], pixels.linesize[0]);
    picture.format.premultiplied = format.premultiplied;
    picture.set_tags(format.transfer, format.primaries);
    if (format.profile != nullptr) {
        picture.format.profile = format.profile;
    }
    const auto [num, den] = decoded.timing.time_base;
    picture.duration = static_cast<double>(decoded.timing.duration) * num / den;
    return picture;
}

class FfmpegReader final : public StillReader {
public:
    explicit FfmpegReader(const std::string& path)
        : input_(std::move(open_inputs(path, {}, parse_overrides({}, false)).front())),
          frames_(input_, input_.take_demuxer(), 1), first_(frames_.next()),
          second_(frames_.next()), is_animated_(second_.has_value()) {}

    [[nodiscard]] bool is_animated() const override { return is_animated_; }

    std::optional<Still> next() override {
        std::optional<DecodedFrame>& held = first_ ? first_ : second_;
        const std::optional<DecodedFrame> frame =
            held ? std::exchange(held, std::nullopt) : frames_.next();
        return frame ? std::optional(to_still(*frame)) : std::nullopt;
    }

private:
    Input input_;
    VideoReader frames_;
    std::optional<DecodedFrame> first_;
    std::optional<DecodedFrame> second_; ///< Only this shows that it moves.
    bool is_animated_;
};

} // namespace

std::unique_ptr<StillReader> open_with_ffmpeg(const ReaderInput& input) {
    return std::make_unique<FfmpegReader>(input.path);
}

} // namespace s2vk
