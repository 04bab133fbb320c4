#include "scoring/file_facts.hpp"

#include <filesystem>
#include <future>

#include "decode/survey.hpp"

namespace s2vk {
namespace {

Json encode_json(const Input& encode, const Input& reference, S2vkSync sync,
                 const std::stop_token& stop) {
    Json entry = identity_json(encode);
    if (encode.is_live) {
        return entry;
    }
    try {
        PacketSurvey survey = survey_packets(encode, stop);
        // Pairing by number means that the encode's own clock is not to be believed.
        const AVRational rate = reference.stream.mean_rate;
        if (sync == S2VK_SYNC_INDEX && survey.frames > 1 && rate.num > 0 &&
            encode.reading.filter.empty() && reference.reading.filter.empty()) {
            survey.seconds = static_cast<double>(survey.frames) / av_q2d(rate);
        }
        entry["video_bytes"] = survey.bytes;
        entry["duration"] = survey.seconds;
    } catch (const std::runtime_error&) { // NOLINT(bugprone-empty-catch): the rows are worth more
    }
    return entry;
}

} // namespace

Json location_json(const std::string& name) {
    return {{"name", name},
            {"path", is_url(name) ? name : std::filesystem::absolute(name).string()}};
}

Json file_json(const std::string& name) {
    namespace fs = std::filesystem;
    Json entry = location_json(name);
    if (std::error_code absent; fs::is_regular_file(name, absent)) {
        entry["size"] = fs::file_size(name);
        entry["hash"] = content_hash(name);
    }
    return entry;
}

Json identity_json(const Input& input) {
    Json entry = input.is_live ? Json{{"name", input.name}} : file_json(input.name);
    if (input.video_streams > 1) {
        entry["stream"] = input.stream.index;
    }
    const ReadOptions& reading = input.reading;
    if (!reading.options.empty()) {
        entry["options"] = reading.options;
    }
    if (!reading.filter.empty()) {
        entry["filter"] = reading.filter;
    }
    if (!reading.film_grain) {
        entry["film_grain"] = false;
    }
    return entry;
}

Json command_settings(const ScoreRequest& request, std::span<const Input> inputs,
                      std::span<const std::string> groups, const std::stop_token& stop) {
    std::vector<std::future<Json>> entries;
    for (const Input& encode : inputs.first(groups.size())) {
        entries.push_back(std::async(std::launch::async, encode_json, std::cref(encode),
                                     std::cref(inputs.back()), request.sync, stop));
    }
    Json files = {{"reference", identity_json(inputs.back())}, {"distorted", Json::array()}};
    for (size_t input = 0; input < groups.size(); ++input) {
        Json entry = entries[input].get();
        if (!groups[input].empty()) {
            entry["group"] = groups[input];
        }
        files["distorted"].push_back(std::move(entry));
    }
    Json settings = {{"overrides", request.overrides}, {"files", std::move(files)}};
    if (!request.also.empty()) {
        settings["also"] = request.also;
    }
    return settings;
}

} // namespace s2vk
