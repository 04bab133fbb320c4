#include "stills/frames.hpp"

#include "stills/options.hpp"
#include "stills/still_file.hpp"

namespace s2vk {
namespace {

DecodedFrame to_frame(Still read, const ColorOverrides& overrides) {
    const auto still = std::make_shared<Still>(std::move(read));
    const S2vkComponent& samples = still->format.components[0];
    AvFrame frame = new_frame();
    frame->format = pixel_format_of(8 * samples.step / samples.depth, samples.depth);
    frame->width = still->format.width;
    frame->height = still->format.height;
    frame->data[0] = still->row(0);
    frame->linesize[0] = static_cast<int>(still->stride());
    return {std::move(frame),
            std::make_shared<Picture>(overrides.applied(still->format), still->planes(), still)};
}

} // namespace

AVPixelFormat pixel_format_of(int channels, int depth) {
    constexpr AVPixelFormat layouts[3][4] = {
        {AV_PIX_FMT_GRAY8, AV_PIX_FMT_YA8, AV_PIX_FMT_RGB24, AV_PIX_FMT_RGBA},
        {AV_PIX_FMT_GRAY16, AV_PIX_FMT_YA16, AV_PIX_FMT_RGB48, AV_PIX_FMT_RGBA64},
        {AV_PIX_FMT_GRAYF32, AV_PIX_FMT_YAF32, AV_PIX_FMT_RGBF32, AV_PIX_FMT_RGBAF32}};
    return layouts[depth / 16][channels - 1];
}

std::vector<DecodedFrame> fetch_still_frames(const std::string& path, const TagOverrides& tags,
                                             std::span<const int64_t> numbers) {
    StillFile file(path, 1);
    std::vector<DecodedFrame> frames;
    for (int64_t number = 0; frames.size() < numbers.size(); ++number) {
        std::optional<Still> still = file.next();
        if (!still) {
            throw std::runtime_error("'" + path + "' has fewer frames than were scored");
        }
        if (number == numbers[frames.size()]) {
            frames.push_back(to_frame(std::move(*still), {tags[S2_TRANSFER], tags[S2_PRIMARIES]}));
        }
    }
    return frames;
}

} // namespace s2vk
