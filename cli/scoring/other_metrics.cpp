#include "scoring/other_metrics.hpp"

#include <algorithm>
#include <charconv>
#include <format>
#include <future>

extern "C" {
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
}

#include "color/area.hpp"

namespace s2vk {
namespace {

/// FFmpeg gives identical frames infinite decibels, which JSON cannot hold.
constexpr double most_decibels = 100;

const AVFrame& frame_of(const Picture& picture) {
    return *static_cast<const AVFrame*>(picture.owner.get());
}

const char* range_word(const S2vkFormat& format) {
    return format.range == S2VK_RANGE_FULL ? "pc" : "tv";
}

/// The frame as it was read, where its tags were missing or overridden.
std::string source_filters(const char* name, const AVFrame& frame, const S2vkFormat& format,
                           AVRational frame_rate) {
    return std::format("buffer@{}=video_size={}x{}:pix_fmt={}:colorspace={}:range={}:time_base=1/1:"
                       "frame_rate={}/{},setparams=colorspace={}:range={}",
                       name, frame.width, frame.height, frame.format,
                       static_cast<int>(frame.colorspace), static_cast<int>(frame.color_range),
                       frame_rate.num, std::max(frame_rate.den, 1), format.matrix,
                       range_word(format));
}

std::string crop_filter(const S2vkArea& area, const S2vkArea& place) {
    return std::format("crop={}:{}:{}:{}:exact=1", area.width, area.height, area.left - place.left,
                       area.top - place.top);
}

/// The encode is converted to the reference's size and format, as FFmpeg's metrics require.
std::string graph_text(const AVFrame& distorted, const AVFrame& reference, const S2vkSetup& setup,
                       size_t input, std::span<const size_t> wanted, AVRational frame_rate) {
    const S2vkFormat& reference_format = setup.inputs.reference;
    const S2vkFormat& format = setup.inputs.distorted[input];
    const S2vkArea place = placement_of(format, size_of(reference_format));
    const std::string same_format =
        std::format("format=pix_fmts={}:color_spaces={}:color_ranges={}", reference.format,
                    av_color_space_name(static_cast<AVColorSpace>(reference_format.matrix)),
                    range_word(reference_format));
    std::string text =
        std::format("{},scale={}:{}:flags=bicubic,{},{},split={}",
                    source_filters("distorted", distorted, format, frame_rate), place.width,
                    place.height, same_format, crop_filter(setup.area, place), wanted.size());
    std::string references = std::format(
        ";{},{},{},split={}", source_filters("reference", reference, reference_format, frame_rate),
        same_format, crop_filter(setup.area, whole_area(size_of(reference_format))), wanted.size());
    std::string meters;
    for (const size_t metric : wanted) {
        const std::string key = other_metrics[metric].key;
        text += "[d" + key + "]";
        references += "[r" + key + "]";
        // XPSNR weighs by its first input, which must therefore be the reference.
        meters += std::format(";[r{0}][d{0}]{0},buffersink@{0}", key);
    }
    return text + references + meters;
}

} // namespace

class OtherMeters::Meter {
public:
    explicit Meter(std::string text)
        : text_(std::move(text)), graph_(allocated(avfilter_graph_alloc())) {
        av_check(avfilter_graph_parse_ptr(graph_.get(), text_.c_str(), nullptr, nullptr, nullptr));
        av_check(avfilter_graph_config(graph_.get(), nullptr));
    }

    [[nodiscard]] const std::string& text() const { return text_; }

    OtherValues measure(const AVFrame& distorted, const AVFrame& reference,
                        std::span<const size_t> wanted) {
        push("buffer@distorted", distorted);
        push("buffer@reference", reference);
        ++pairs_;
        OtherValues values;
        for (const size_t metric : wanted) {
            const AvFrame frame = new_frame();
            av_check(av_buffersink_get_frame(
                filter(std::string("buffersink@") + other_metrics[metric].key), frame.get()));
            const AVDictionaryEntry* entry =
                av_dict_get(frame->metadata, other_metrics[metric].metadata, nullptr, 0);
            if (entry == nullptr) {
                throw InputFault(std::format("{} gave no value", other_metrics[metric].key));
            }
            const std::string_view value = entry->value;
            std::from_chars(value.begin(), value.end(), values[metric]);
            values[metric] = std::min(values[metric], most_decibels);
        }
        return values;
    }

private:
    [[nodiscard]] AVFilterContext* filter(const std::string& name) const {
        return avfilter_graph_get_filter(graph_.get(), name.c_str());
    }

    void push(const std::string& source, const AVFrame& frame) const {
        const AvFrame copy(allocated(av_frame_clone(&frame)));
        copy->pts = pairs_;
        av_check(av_buffersrc_add_frame(filter(source), copy.get()));
    }

    std::string text_;
    std::unique_ptr<AVFilterGraph, AvDeleter<avfilter_graph_free>> graph_;
    int64_t pairs_ = 0;
};

OtherMeters::OtherMeters(std::span<const std::string> names, AVRational frame_rate)
    : frame_rate_(frame_rate) {
    for (size_t metric = 0; metric < other_metrics.size(); ++metric) {
        if (std::ranges::count(names, other_metrics[metric].key) > 0) {
            metrics_.push_back(metric);
        }
    }
}

OtherMeters::~OtherMeters() = default;

std::vector<OtherValues> OtherMeters::measure(const Pictures& pictures, const S2vkSetup& setup) {
    if (metrics_.empty()) {
        return {};
    }
    meters_.resize(pictures.size() - 1);
    const auto measure_input = [&](size_t input) {
        if (!pictures[input]) {
            return OtherValues();
        }
        const AVFrame& distorted = frame_of(*pictures[input]);
        const AVFrame& reference = frame_of(*pictures.back());
        try {
            std::string text =
                graph_text(distorted, reference, setup, input, metrics_, frame_rate_);
            if (!meters_[input] || meters_[input]->text() != text) {
                meters_[input] = std::make_unique<Meter>(std::move(text));
            }
            return meters_[input]->measure(distorted, reference, metrics_);
        } catch (const InputFault& fault) {
            throw std::runtime_error(std::string("--also cannot measure these inputs: ") +
                                     fault.what());
        }
    };
    std::vector<std::future<OtherValues>> jobs;
    jobs.reserve(meters_.size());
    for (size_t input = 0; input < meters_.size(); ++input) {
        jobs.push_back(std::async(input == 0 ? std::launch::deferred : std::launch::async,
                                  measure_input, input));
    }
    std::vector<OtherValues> values(jobs.size());
    std::ranges::transform(jobs, values.begin(), &std::future<OtherValues>::get);
    return values;
}

} // namespace s2vk
