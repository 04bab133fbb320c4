#include "decode/input.hpp"

#include <format>

namespace s2vk {

TagOverrides parse_overrides(const Options& overrides, bool is_reference) {
    TagOverrides tags{};
    for (const S2Tag tag : {S2_MATRIX, S2_RANGE, S2_TRANSFER, S2_PRIMARIES}) {
        const std::string option = ff_s2_tag_option(tag);
        auto given = overrides.find(is_reference ? "ref_" + option : option);
        given = given == overrides.end() ? overrides.find(option) : given;
        tags[tag] = given == overrides.end() ? -1 : ff_s2_parse_tag(tag, given->second.c_str());
        if (given != overrides.end() && tags[tag] < 0) {
            throw std::runtime_error(std::format("unknown {} '{}': use a name that ffprobe prints",
                                                 option, given->second));
        }
    }
    return tags;
}

std::unique_ptr<Demuxer> Input::take_demuxer() {
    return unread ? std::move(unread) : reopen();
}

std::unique_ptr<Demuxer> Input::reopen() const {
    if (is_live) {
        throw InputFault("it can be read only once");
    }
    auto demuxer = std::make_unique<Demuxer>(name, reading.options);
    demuxer->select(stream.index);
    return demuxer;
}

std::string Input::quoted() const {
    return is_rung ? std::format("stream {} of '{}'", stream.index, name) : "'" + name + "'";
}

std::vector<Input> open_inputs(const std::string& name, const ReadOptions& reading,
                               const TagOverrides& tags) {
    try {
        auto demuxer = std::make_unique<Demuxer>(name, reading.options);
        const std::vector<int> indices = demuxer->streams(reading.stream);
        if (indices.size() > 1 && demuxer->is_live()) {
            throw InputFault("it is live and has several video streams; choose one with --stream");
        }
        std::vector<Input> inputs;
        inputs.reserve(indices.size());
        for (const int index : indices) {
            inputs.push_back({name, reading, tags, demuxer->describe(index),
                              static_cast<int>(demuxer->video_streams().size()), indices.size() > 1,
                              demuxer->is_live(), nullptr});
        }
        demuxer->select(indices.front());
        inputs.front().unread = std::move(demuxer);
        return inputs;
    } catch (const InputFault& fault) {
        const bool lacks_size = name.ends_with(".yuv") && !reading.options.contains("video_size");
        throw std::runtime_error(
            "cannot read '" + name + "': " +
            (lacks_size ? "raw video needs its size, as in --input-option video_size=1920x1080 "
                          "(--ref-input-option for the reference)"
                        : fault.what()));
    }
}

DecodedFrame make_decoded(AvFrame frame, const TagOverrides& tags, const S2vkTiming& timing) {
    const auto layout = static_cast<AVPixelFormat>(frame->format);
    if (ff_s2_is_readable(layout) == 0) {
        throw InputFault(
            std::format("its pixel format, {}, cannot be scored", av_get_pix_fmt_name(layout)));
    }
    DecodedFrame decoded{std::move(frame), std::make_shared<Picture>(), timing};
    std::shared_ptr<AVFrame> planes = decoded.frame;
    if (ff_s2_describe(planes.get(), tags.data(), &decoded.picture->format) == 0) {
        planes = AvFrame(allocated(ff_s2_alloc_unpacked(&decoded.picture->format)));
        ff_s2_unpack(decoded.frame.get(), planes.get(), 0, 1);
    }
    decoded.picture->view = ff_s2_host_picture(planes.get());
    decoded.picture->owner = std::move(planes);
    return decoded;
}

} // namespace s2vk
