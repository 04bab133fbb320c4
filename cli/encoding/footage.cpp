#include "encoding/footage.hpp"

#include <algorithm>

#include "decode/survey.hpp"
#include "decode/video_reader.hpp"
#include "scoring/score.hpp"

namespace s2vk {
namespace {

bool is_one_of(const std::string& word, std::initializer_list<std::string_view> options) {
    return std::ranges::count(options, word) > 0;
}

} // namespace

Footage::Footage(const std::string& name, const ScoreRequest& request)
    : input(open_reference(name, request.reference_reading,
                           parse_overrides(request.overrides, /*is_reference=*/true))) {
    if (input.is_live) {
        throw std::runtime_error(input.quoted() +
                                 " can be read only once, and encoding it takes several passes");
    }
    try {
        const std::optional<DecodedFrame> first =
            VideoReader(input, input.take_demuxer(), 1).next();
        if (!first) {
            throw InputFault("it has no frames");
        }
        height = first->frame->height;
    } catch (const InputFault& fault) {
        throw std::runtime_error("cannot read " + input.quoted() + ": " + fault.what());
    }
    const PacketSurvey survey = survey_packets(input);
    frames = survey.frames;
    is_steady = survey.is_steady;
}

Words Footage::input_options() const {
    Words words;
    for (const auto& [key, value] : input.reading.options) {
        words.insert(words.end(), {key == "format" ? "-f" : "-" + key, value});
    }
    words.insert(words.end(), {"-i", ffmpeg_name(input.name)});
    return words;
}

Words Footage::video_options(const Words& encoder, const std::string& last_filter) const {
    Words words{"-map", "0:" + std::to_string(input.stream.index)};
    const auto sets_rate = [](const std::string& word) {
        return is_one_of(word, {"-r", "-r:v", "-r:v:0", "-fpsmax"});
    };
    if (std::ranges::none_of(encoder, sets_rate)) {
        words.insert(words.end(), {"-fps_mode:v", "passthrough"});
        // Otherwise ffmpeg rounds times to the nominal rate, and frames collide.
        if (!is_steady) {
            words.insert(words.end(), {"-enc_time_base:v", "filter"});
        }
    }
    // ffmpeg heeds only the last -vf.
    std::string filters;
    const auto chain = [&filters](const std::string& filter) {
        filters += (filters.empty() || filter.empty() ? "" : ",") + filter;
    };
    chain(input.reading.filter);
    for (auto word = encoder.begin(); word != encoder.end(); ++word) {
        if (is_one_of(*word, {"-vf", "-filter:v", "-filter:v:0"}) && word + 1 != encoder.end()) {
            chain(*++word);
        } else {
            words.push_back(*word);
        }
    }
    chain(last_filter);
    if (!filters.empty()) {
        words.insert(words.begin(), {"-filter:v:0", filters});
    }
    return words;
}

std::string ffmpeg_name(const std::string& name) {
    return is_url(name) ? name : "file:" + name;
}

} // namespace s2vk
