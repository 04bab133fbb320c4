#include "stills/compare.hpp"

#include <algorithm>
#include <list>
#include <ostream>

#include "logs/merge.hpp"
#include "report/text.hpp"
#include "stills/results.hpp"
#include "stills/still_file.hpp"
#include "wording.hpp"

namespace s2vk {
namespace {

namespace fs = std::filesystem;

/// The formats' own libraries give only whole files, and only RGB.
bool needs_ffmpeg(const ScoreRequest& request) {
    const auto is_given = [](const ReadOptions& reading) {
        return !reading.options.empty() || !reading.stream.empty() || !reading.filter.empty() ||
               !reading.film_grain;
    };
    const auto is_for_yuv = [](const auto& option) {
        return option.first.ends_with("matrix") || option.first.ends_with("range");
    };
    return is_given(request.reference_reading) || is_given(request.encode_reading) ||
           request.start || request.end || request.offset || request.shard.count > 1 ||
           std::ranges::any_of(request.overrides, is_for_yuv);
}

void present(const StillResults& results, bool as_bare_score, Destination& destination,
             const std::string& pool) {
    std::ostream& text = destination.text();
    if (as_bare_score && results.failures().empty()) {
        text << fixed(results.scores()[0].score.score) << "\n";
    } else if (results.failures().size() < results.scores().size()) {
        results.print(text, pool);
    }
    text.flush();
    for (const std::string& note : results.notes()) {
        tell("Note: " + note);
    }
    destination.write_summary(results.summary());
}

void require_all_scored(const StillResults& results) {
    const std::vector<std::string> failures = results.failures();
    if (failures.size() == 1) {
        throw std::runtime_error(failures[0]);
    }
    if (!failures.empty()) {
        std::ranges::for_each(failures, tell);
        throw std::runtime_error(std::to_string(failures.size()) + " pictures could not be scored");
    }
}

} // namespace

InputKind kind_of_inputs(const ScoreRequest& request) {
    std::vector<fs::path> paths = {request.reference};
    for (const EncodeFile& encode : request.encodes) {
        paths.emplace_back(encode.name);
    }
    const auto is_folder = [](const fs::path& path) {
        std::error_code unknown;
        return fs::is_directory(path, unknown);
    };
    const bool has_folders = std::ranges::any_of(paths, is_folder);
    if (has_folders && needs_ffmpeg(request)) {
        throw std::runtime_error("options for video, such as --vf, --start, --shard and --matrix, "
                                 "take files, not folders");
    }
    if (has_folders) {
        return InputKind::list;
    }
    if (needs_ffmpeg(request) || !std::ranges::all_of(paths, is_still)) {
        if (const auto lossy = std::ranges::find_if(paths, has_own_library); lossy != paths.end()) {
            tell("Note: FFmpeg decodes '" + lossy->string() +
                 "' here, and may not show it as its format's own library does.");
        }
        return InputKind::videos;
    }
    if (request.encodes.size() > S2VK_MAX_DISTORTED) {
        return InputKind::list;
    }
    const auto is_animated = [](const fs::path& path) {
        try {
            return StillFile(path, 1).is_animated();
        } catch (const std::runtime_error&) {
            return false; // scoring tells why, and goes on with the others
        }
    };
    return std::ranges::any_of(paths, is_animated) ? InputKind::animations : InputKind::stills;
}

std::optional<Record> compare_stills(const ScoreRequest& request, InputKind kind,
                                     Destination& destination, const std::string& pool) {
    const std::vector<S2vkLogSink> sinks = destination.sinks();
    const StillPairs pairs = pair_by_name(request.reference, request.encodes);
    const size_t count = pairs.pairs.size();
    const StillOptions options(request);
    // The files are opened first, to fail before any work.
    if (kind == InputKind::list) {
        std::list<OutputFile> files;
        for (const S2vkLogSink& sink : sinks) {
            files.emplace_back(sink.path);
        }
        const StillResults results(pairs, score_stills(options, pairs.pairs));
        present(results, false, destination, pool);
        for (auto file = files.begin(); const S2vkLogSink& sink : sinks) {
            file->append(results.list(format_of(sink)));
            (file++)->close();
        }
        require_all_scored(results);
        return std::nullopt;
    }
    Log log(sinks, count);
    const StillResults results(pairs, score_stills(options, pairs.pairs));
    present(results, count == 1, destination, pool);
    require_all_scored(results);
    Record run = results.record(request);
    log.set_settings(run.settings);
    log.add(run.rows[0]);
    finish_log(log, run);
    return run;
}

} // namespace s2vk
