#include "stills/animation.hpp"

#include "scoring/file_facts.hpp"
#include "scoring/recorder.hpp"
#include "stills/playback.hpp"

namespace s2vk {

Json encoded_file_json(const std::string& name, const std::string& group, double seconds) {
    Json entry = file_json(name);
    entry["video_bytes"] = entry.at("size");
    entry["duration"] = seconds;
    if (!group.empty()) {
        entry["group"] = group;
    }
    return entry;
}

Record score_animations(const ScoreRequest& request, std::span<const S2vkLogSink> sinks) {
    StillOptions options(request);
    options.pairing.distorted_count = static_cast<int>(request.encodes.size());
    Console console(0, request.verbose);
    // Rows wait for the durations, which only playing the files tells.
    std::promise<Json> settings;
    Recorder recorder(request, request.encodes.size(), sinks, settings.get_future(), console);
    recorder.start(options.pairing, /*may_start_again=*/false);

    std::vector<Playback> inputs;
    std::vector<std::string> names;
    for (size_t input = 0; input <= request.encodes.size(); ++input) {
        const std::string& name =
            input < request.encodes.size() ? request.encodes[input].name : request.reference;
        inputs.emplace_back(name, options.engine.threads);
        names.push_back("'" + name + "'");
    }
    Gpus gpus(request, options.engine.backend == S2VK_BACKEND_CPU, /*is_long=*/false, console);
    Scorer& scorer = gpus.first_scorer();
    const auto tallies =
        play_all(inputs, names, options, scorer, [&](const Session::Output& output) {
            if (output.follows_change) {
                recorder.describe(*scorer.setup());
            }
            if (output.has_scores()) {
                recorder.add(output.row, /*is_confirmed=*/true);
            }
        });

    Json files = {{"reference", file_json(request.reference)}};
    for (size_t input = 0; input < request.encodes.size(); ++input) {
        const auto& [name, group] = request.encodes[input];
        files["distorted"].push_back(encoded_file_json(name, group, inputs[input].seconds()));
    }
    settings.set_value({{"overrides", request.overrides}, {"files", std::move(files)}});
    return recorder.finish({tallies});
}

} // namespace s2vk
