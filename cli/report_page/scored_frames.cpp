#include "report_page/scored_frames.hpp"

#include <algorithm>
#include <filesystem>

#include "decode/chosen_frames.hpp"
#include "decode/survey.hpp"
#include "stills/options.hpp"
#include "stills/still_file.hpp"

namespace s2vk {
namespace {

Pictures video_pictures(const Source& source, const TagOverrides& overrides,
                        std::span<const int64_t> numbers, const Route& route) {
    const std::vector<Input> inputs = open_inputs(source.path, source.reading, overrides);
    Pictures pictures;
    decode_chosen(inputs.front(), numbers, route.seeks, route.threads,
                  [&](const DecodedFrame& frame) { pictures.push_back(frame.picture); });
    return pictures;
}

Pictures still_pictures(const Source& source, const TagOverrides& overrides,
                        std::span<const int64_t> numbers, const Route& route) {
    const ColorOverrides color{overrides[S2_TRANSFER], overrides[S2_PRIMARIES]};
    StillFile file(source.path, route.threads);
    Pictures pictures;
    pick(
        numbers, [&] { return file.next(); },
        [&](Still read) {
            const auto still = std::make_shared<Still>(std::move(read));
            pictures.push_back(
                std::make_shared<Picture>(color.applied(still->format), still->planes(), still));
        });
    return pictures;
}

void require_unchanged(const Source& source) {
    if (source.path.empty()) {
        throw std::runtime_error("the input was a pipe, or the log names no file");
    }
    std::error_code missing;
    if (source.size > 0 &&
        (std::cmp_not_equal(std::filesystem::file_size(source.path, missing), source.size) ||
         (!source.hash.empty() && content_hash(source.path) != source.hash))) {
        throw std::runtime_error("the file has moved or changed since it was scored");
    }
}

/// A missing tag may have come from another input of the run, which is not at hand.
void fill_in_tags(S2vkFormat& format, const Source& source) {
    const auto fill_in = [](int& code, S2Tag tag, const std::string& name) {
        if (const int logged = ff_s2_parse_tag(tag, name.c_str());
            code == S2VK_UNTAGGED && logged > 0) {
            code = logged;
        }
    };
    fill_in(format.matrix, S2_MATRIX, source.matrix);
    if (format.profile == nullptr) {
        fill_in(format.transfer, S2_TRANSFER, source.transfer);
        fill_in(format.primaries, S2_PRIMARIES, source.primaries);
    }
}

} // namespace

FramesByNumber fetch_scored_frames(const Source& source, const TagOverrides& overrides,
                                   std::vector<int64_t> numbers, const Route& route) {
    require_unchanged(source);
    std::ranges::sort(numbers);
    numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
    const bool by_own_library = route.uses_own_libraries && source.matrix.empty() &&
                                source.reading.filter.empty() && is_still(source.path);
    const Pictures pictures =
        (by_own_library ? still_pictures : video_pictures)(source, overrides, numbers, route);
    if (pictures.size() < numbers.size()) {
        throw std::runtime_error("the file has fewer frames than were scored");
    }
    FramesByNumber frames;
    for (const std::shared_ptr<Picture>& picture : pictures) {
        fill_in_tags(picture->format, source);
        frames.emplace(numbers[frames.size()], picture);
    }
    return frames;
}

} // namespace s2vk
