#include "report_page/pictures.hpp"

#include <algorithm>
#include <filesystem>
#include <format>
#include <numeric>

#include "base/processors.hpp"
#include "base/thread_pool.hpp"
#include "color/area.hpp"
#include "decode/filter_graph.hpp"
#include "decode/survey.hpp"
#include "interruption.hpp"
#include "session/scorer.hpp"
#include "stills/frames.hpp"
#include "stills/still_file.hpp"

namespace s2vk {
namespace {

constexpr size_t frames_at_full_size = 8;
constexpr size_t most_frames_of_an_encode = 3;
constexpr int detail_width = 360;
constexpr int detail_height = 200;
constexpr int overview_side = 640;
constexpr int most_decoders = 4;

/// Neighbouring frames would show the same fault, so these are a tenth of the clip apart.
std::vector<Sample> worst_apart(const Encode& encode, size_t count) {
    std::vector<Sample> candidates = encode.samples;
    const int64_t gap = (candidates.back().reference_frame - candidates[0].reference_frame) / 10;
    std::vector<Sample> chosen;
    while (chosen.size() < count && !candidates.empty()) {
        const Sample worst = *std::ranges::min_element(candidates, {}, &Sample::score);
        chosen.push_back(worst);
        std::erase_if(candidates, [&](const Sample& sample) {
            return std::abs(sample.reference_frame - worst.reference_frame) <= gap;
        });
    }
    return chosen;
}

/// The place for a box of this size where the heat map, in RGB bytes, is brightest.
Box hottest(const AVFrame& picture, int width, int height) {
    constexpr int cell = 8;
    const int columns = picture.width / cell;
    const int rows = picture.height / cell;
    std::vector<int64_t> sums(static_cast<size_t>(columns + 1) * (rows + 1));
    const auto sum_before = [&](int x, int y) -> int64_t& { return sums[y * (columns + 1) + x]; };
    Box best{0, 0, std::min(width, picture.width), std::min(height, picture.height)};
    const int across = best.width / cell;
    const int down = best.height / cell;
    int64_t most = -1;
    for (int y = 1; y <= rows; ++y) {
        for (int x = 1; x <= columns; ++x) {
            int64_t sum = sum_before(x - 1, y) + sum_before(x, y - 1) - sum_before(x - 1, y - 1);
            for (int line = (y - 1) * cell; line < y * cell; ++line) {
                const uint8_t* bytes =
                    picture.data[0] + ptrdiff_t{line} * picture.linesize[0] + 3 * (x - 1) * cell;
                sum = std::accumulate(bytes, bytes + 3 * cell, sum);
            }
            sum_before(x, y) = sum;
            if (x < across || y < down) {
                continue;
            }
            sum += sum_before(x - across, y - down) - sum_before(x - across, y) -
                   sum_before(x, y - down);
            if (sum > most) {
                most = sum;
                best.x = std::min((x - across) * cell, picture.width - best.width);
                best.y = std::min((y - down) * cell, picture.height - best.height);
            }
        }
    }
    return best;
}

/// The frames that were scored, from the file again. `numbers` may come in any order.
std::map<int64_t, DecodedFrame> frames_of(const Source& source, const TagOverrides& tags,
                                          std::vector<int64_t> numbers) {
    if (source.path.empty()) {
        throw std::runtime_error("a log does not name its video files, or they were pipes");
    }
    std::error_code missing;
    if (source.size > 0 &&
        (std::cmp_not_equal(std::filesystem::file_size(source.path, missing), source.size) ||
         (!source.hash.empty() && content_hash(source.path) != source.hash))) {
        throw std::runtime_error("'" + source.path + "' has moved or changed since it was scored");
    }
    std::ranges::sort(numbers);
    numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
    const bool is_own_decode =
        source.matrix.empty() && source.reading.filter.empty() && is_still(source.path);
    std::map<int64_t, DecodedFrame> frames;
    for (DecodedFrame& frame :
         is_own_decode
             ? fetch_still_frames(source.path, tags, numbers)
             : fetch_frames(open_inputs(source.path, source.reading, tags).front(), numbers, 0)) {
        frames.emplace(numbers[frames.size()], std::move(frame));
    }
    return frames;
}

std::vector<uint8_t> heat_map(const Study& study, const DecodedFrame& reference,
                              const DecodedFrame& distorted, const S2vkArea& placement) {
    S2vkSettings settings = s2vk_default_settings();
    settings.backend = S2VK_BACKEND_CPU;
    settings.threads = 1;
    settings.heat_map = 1;
    settings.mode = study.options.at("mode") == "fast" ? S2VK_MODE_FAST : S2VK_MODE_REFERENCE;
    const std::string& chroma = study.options.at("chroma");
    settings.chroma = chroma == "nearest"    ? S2VK_CHROMA_NEAREST
                      : chroma == "bilinear" ? S2VK_CHROMA_BILINEAR
                                             : S2VK_CHROMA_BICUBIC;
    Scorer scorer(settings);
    const Pictures pictures = {std::make_shared<Picture>(*distorted.picture), reference.picture};
    pictures[0]->format.placement =
        placement != S2vkArea{} ? placement : whole_area(size_of(reference.picture->format));
    scorer.configure(pictures);
    scorer.submit(pictures);
    return scorer.collect(/*wait=*/true).value_or(Scored{}).heat_map;
}

AvFrame in_rgb(const DecodedFrame& decoded, const Source& source, const Source& reference) {
    const AvFrame frame(allocated(av_frame_clone(decoded.frame.get())));
    frame->color_range =
        static_cast<AVColorRange>(std::max(ff_s2_parse_tag(S2_RANGE, source.range.c_str()), 0));
    if (const int matrix = ff_s2_parse_tag(S2_MATRIX, source.matrix.c_str()); matrix >= 0) {
        frame->colorspace = static_cast<AVColorSpace>(matrix);
    }
    const S2vkArea whole = {0, 0, reference.width, reference.height};
    const S2vkArea place = source.placement != S2vkArea{} ? source.placement : whole;
    const S2vkArea shown = intersection(place, whole);
    return filtered(
        *frame,
        std::format("scale={}:{}:flags=bicubic+accurate_rnd+full_chroma_int,format=rgb24,"
                    "crop={}:{}:{}:{},pad={}:{}:{}:{},format=rgb24",
                    place.width, place.height, shown.width, shown.height, shown.left - place.left,
                    shown.top - place.top, whole.width, whole.height, shown.left, shown.top));
}

std::string picture_file(const AVFrame& frame, AVCodecID format) {
    constexpr int jpeg_quantiser = 4;
    const AVCodec* codec = avcodec_find_encoder(format);
    const AvCodec encoder(allocated(avcodec_alloc_context3(codec)));
    encoder->width = frame.width;
    encoder->height = frame.height;
    encoder->pix_fmt = static_cast<AVPixelFormat>(frame.format);
    encoder->color_range = frame.color_range;
    encoder->time_base = {1, 1};
    encoder->qmin = encoder->qmax = jpeg_quantiser;
    av_check(avcodec_open2(encoder.get(), codec, nullptr));
    const AvPacket packet(allocated(av_packet_alloc()));
    av_check(avcodec_send_frame(encoder.get(), &frame));
    av_check(avcodec_send_frame(encoder.get(), nullptr));
    av_check(avcodec_receive_packet(encoder.get(), packet.get()));
    return {packet->data, packet->data + packet->size};
}

void draw(WorstFrame& worst, const Study& study, const DecodedFrame& reference,
          const DecodedFrame& distorted, double scale) {
    const auto scaled = [scale](int length) { return static_cast<int>(length * scale); };
    const Source& whole = study.reference;
    std::vector<uint8_t> heat =
        heat_map(study, reference, distorted, study.encodes[worst.encode].source.placement);
    const AvFrame heat_frame = new_frame();
    heat_frame->format = AV_PIX_FMT_RGB24;
    heat_frame->width = reference.frame->width;
    heat_frame->height = reference.frame->height;
    heat_frame->data[0] = heat.data();
    heat_frame->linesize[0] = 3 * heat_frame->width;
    const std::array<AvFrame, 3> pictures{
        in_rgb(reference, whole, whole),
        in_rgb(distorted, study.encodes[worst.encode].source, whole),
        filtered(*heat_frame, "scale=s=" + whole.dimensions())};

    const Box box = worst.detail =
        hottest(*pictures.back(), scaled(detail_width), scaled(detail_height));
    const std::string shrink =
        std::format("scale={0}:{0}:force_original_aspect_ratio=decrease:out_range=pc:out_color_"
                    "matrix=bt601,format=yuv420p",
                    std::min(scaled(overview_side), std::max(whole.width, whole.height)));
    const std::string crop = std::format("crop={}:{}:{}:{}", box.width, box.height, box.x, box.y);
    for (size_t kind = 0; kind < pictures.size(); ++kind) {
        worst.overviews[kind] = picture_file(*filtered(*pictures[kind], shrink), AV_CODEC_ID_MJPEG);
        worst.details[kind] = picture_file(*filtered(*pictures[kind], crop), AV_CODEC_ID_PNG);
    }
}

/// An encode whose file cannot be read costs only its own pictures.
void draw_all(WorstFrames& worst, const Study& study, double scale) {
    std::vector<int64_t> reference_numbers;
    std::vector<std::vector<int64_t>> numbers(study.encodes.size());
    for (const WorstFrame& frame : worst.frames) {
        reference_numbers.push_back(frame.sample.reference_frame);
        numbers[frame.encode].push_back(frame.sample.frame);
    }
    const auto references =
        frames_of(study.reference, parse_overrides(study.options, true), reference_numbers);
    std::vector<std::string> faults(numbers.size());
    ThreadPool(std::min(processor_count(), most_decoders))
        .for_each(static_cast<int>(numbers.size()), [&](int encode, int /*worker*/) {
            try {
                const auto frames =
                    frames_of(study.encodes[encode].source, parse_overrides(study.options, false),
                              numbers[encode]);
                for (WorstFrame& frame : worst.frames) {
                    if (std::cmp_equal(frame.encode, encode)) {
                        draw(frame, study, references.at(frame.sample.reference_frame),
                             frames.at(frame.sample.frame), scale);
                    }
                }
            } catch (const std::exception& failure) {
                faults[encode] = failure.what();
            }
        });
    worst.fault = std::ranges::max(faults);
}

void keep_within_budget(WorstFrames& worst) {
    size_t bytes = 0;
    for (WorstFrame& frame : worst.frames) {
        for (size_t kind = 0; kind < frame.details.size(); ++kind) {
            bytes += frame.overviews[kind].size() + frame.details[kind].size();
        }
        if (bytes > most_picture_bytes) {
            frame.overviews = frame.details = {};
            worst.fault = "the last ones would make the file too large";
        }
    }
}

} // namespace

WorstFrames draw_worst_frames(const Study& study) {
    WorstFrames worst;
    const size_t each =
        std::clamp<size_t>(frames_at_full_size / study.encodes.size(), 1, most_frames_of_an_encode);
    for (size_t encode = 0; encode < study.encodes.size(); ++encode) {
        for (const Sample& sample : worst_apart(study.encodes[encode], each)) {
            worst.frames.push_back({encode, sample, {}, {}, {}});
        }
    }
    const auto count = static_cast<int>(worst.frames.size());
    const double scale = std::min(1.0, std::sqrt(static_cast<double>(frames_at_full_size) / count));
    try {
        draw_all(worst, study, scale);
    } catch (const std::exception& failure) {
        worst.fault = failure.what();
    }
    throw_if_interrupted();
    keep_within_budget(worst);
    return worst;
}

} // namespace s2vk
