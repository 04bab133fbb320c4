#include "target/target.hpp"

#include <deque>
#include <format>
#include <ostream>

#include "analysis/clips.hpp"
#include "analysis/summary.hpp"
#include "encoding/ffmpeg_program.hpp"
#include "logs/merge.hpp"
#include "report/text.hpp"
#include "results/plain_text.hpp"
#include "scoring/file_facts.hpp"
#include "scoring/score.hpp"
#include "target/other_streams.hpp"
#include "target/sample.hpp"
#include "wording.hpp"

namespace s2vk {
namespace {

namespace fs = std::filesystem;

/// Samples err by far less than these points, so a greater shortfall needs no whole encode.
constexpr double hopeless_shortfall = 5;

void require_free(const TargetRequest& request) {
    if (same_file(request.source, request.output)) {
        throw std::runtime_error("'" + request.output + "' is also the source");
    }
    const fs::file_status status = fs::symlink_status(request.output);
    if (fs::exists(status) && !fs::is_regular_file(status) && !fs::is_symlink(status)) {
        throw std::runtime_error("'" + request.output + "' is not an ordinary file");
    }
    if (fs::exists(status) && !request.overwrites) {
        throw std::runtime_error("'" + request.output + "' exists; --overwrite replaces it");
    }
}

/// A whole encode that reached the score.
struct Candidate {
    int setting = 0;
    std::string path;
    Record run;
};

class Seeker {
public:
    Seeker(const TargetRequest& request, const ScoreRequest& scoring, std::string pool)
        : request_(request), scoring_(scoring), pool_(std::move(pool)),
          ffmpeg_(request.ffmpeg, scoring.verbose), clip_(request.source, scoring),
          others_(other_streams(clip_, request.output)), scratch_(request.output) {}

    Candidate seek() {
        rehearse();
        if (settings() > 1) {
            for (const ClipSample& sample : take_samples(clip_, scratch_)) {
                search_sample(sample);
                fs::remove(sample.path);
            }
        }
        return search_whole();
    }

    [[nodiscard]] Json account(const Candidate& delivered) const {
        const Search& search = searches_.back();
        const Setting& setting = request_.recipe.settings[delivered.setting];
        return {{"score", request_.goal.score},
                {"pool", pool_},
                {"reached", as_printed(search.foretold(delivered.setting))},
                {"setting", setting.value},
                {"options", line_of(setting.options)},
                {"whole_encodes", search.trials()},
                {"cpu_seconds", as_printed(spent_.cpu_seconds)},
                {"wall_seconds", as_printed(spent_.wall_seconds)}};
    }

    void tell_notes(const Candidate& delivered) const {
        if (!others_.left_out.empty()) {
            tell("Note: the output lacks the source's " + some_names(others_.left_out) + ".");
        }
        const Search& search = searches_.back();
        if (settings() > 1 && delivered.setting == search.smallest() &&
            search.foretold(delivered.setting) > request_.goal.score + request_.goal.tolerance) {
            tell("Note: that is the last of the settings; a wider range may give a smaller file.");
        }
    }

private:
    [[nodiscard]] int settings() const { return static_cast<int>(request_.recipe.settings.size()); }

    [[nodiscard]] std::string scratch_file(const std::string& name) const {
        return scratch_ / (name + fs::path(request_.output).extension().string());
    }

    EncodeTime encode_whole(int setting, const std::string& path, const Words& limits = {}) {
        const Words& options = request_.recipe.settings[setting].options;
        const EncodeTime time =
            ffmpeg_.run({clip_.input_options(), others_.codecs, clip_.video_options(options, ""),
                         others_.maps, limits},
                        path, "make '" + request_.output + "' with " + line_of(options));
        spent_ += time;
        return time;
    }

    /// Shows now, and not after the search, whether the container takes every stream.
    void rehearse() { encode_whole(settings() / 2, scratch_file("rehearsal"), {"-frames:v", "1"}); }

    Search& start_search() {
        return searches_.emplace_back(settings(), request_.goal,
                                      searches_.empty() ? nullptr : &searches_.back());
    }

    [[nodiscard]] Record score_file(ScoreRequest scoring, const std::string& reference,
                                    const std::string& path) const {
        scoring.reference = reference;
        scoring.encodes = {{path, request_.recipe.name}};
        Record run = score(scoring, {});
        require_undamaged(run.totals);
        return run;
    }

    void record_trial(int setting, const std::vector<double>& scores, const std::string& path,
                      const std::string& scope) {
        // The harmonic mean is undefined once a frame scores 0 or less, which is then what counts.
        const Statistics statistics(scores);
        const double pooled = std::isnan(statistics[pool_]) ? statistics["min"] : statistics[pool_];
        searches_.back().add(setting, pooled, static_cast<int64_t>(fs::file_size(path)));
        tell(printable(std::format("{}: {} scores {}", scope, label(setting), fixed(pooled, 2))));
    }

    [[nodiscard]] std::string label(int setting) const {
        const std::string& value = request_.recipe.settings[setting].value;
        return request_.recipe.name + (value.empty() ? "" : " at " + value);
    }

    void search_sample(const ClipSample& sample) {
        ScoreRequest scoring = scoring_;
        scoring.reference_reading = {};
        scoring.also.clear();
        const Footage footage(sample.path, scoring);
        const std::string path = scratch_file("trial");
        const int fewest_trials = searches_.empty() ? 2 : 1;
        Search& search = start_search();
        for (int latest = -1; const std::optional<int> setting = search.next(); latest = *setting) {
            // Close to a trial, the curve tells as much as another would. It takes two for a slope.
            const double close_points = search.trials() < 2 ? 1 : 4;
            if (search.trials() >= fewest_trials &&
                (search.is_settled() ||
                 std::abs(search.foretold(*setting) - search.foretold(latest)) < close_points)) {
                break;
            }
            const Words& options = request_.recipe.settings[*setting].options;
            spent_ += ffmpeg_.run({footage.input_options(), footage.video_options(options, "")},
                                  path, "encode a sample with " + line_of(options));
            record_trial(*setting, sample.weighted_scores(score_file(scoring, sample.path, path)),
                         path, std::format("Sample of {}", frame_count(footage.frames)));
            fs::remove(path);
        }
    }

    [[noreturn]] void give_up(const Search& search, const std::string& scope) const {
        throw std::runtime_error(printable(
            std::format("a {} of {} is out of reach: the best found is {}{}, with {}", pool_,
                        request_.goal.score, fixed(search.foretold(search.best()), 2), scope,
                        line_of(request_.recipe.settings[search.best()].options))));
    }

    void require_hope() const {
        // A small sample may lack the clip's easy scenes.
        if (searches_.size() > 1 && !searches_.back().next() &&
            searches_.back().foretold(searches_.back().best()) <
                request_.goal.score - hopeless_shortfall) {
            give_up(searches_.back(), " on samples");
        }
    }

    Candidate search_whole() {
        require_hope();
        Search& search = start_search();
        Candidate best;
        for (auto setting = search.next(); setting && !search.is_settled();
             setting = search.next()) {
            const std::string path = scratch_file(std::format("whole{}", *setting));
            tell(printable("Encoding the whole clip with " + label(*setting)));
            const EncodeTime time = encode_whole(*setting, path);
            Record run = score_file(scoring_, request_.source, path);
            const Encode encode = Study::of({&run, 1}).encodes[0];
            if (const int64_t lacking = encode.tally.missing + encode.uncovered; lacking > 0) {
                throw std::runtime_error(std::format(
                    "the encode lacks {} of the source, so its score is not the clip's. To deliver "
                    "a part, cut the source first",
                    frame_count(lacking)));
            }
            record_trial(*setting, encode.scores(), path, "Whole clip");
            if (search.passed() == setting) {
                record_encoding(run, request_.recipe.settings[*setting].options, time);
                std::error_code none_yet;
                fs::remove(std::exchange(best, {*setting, path, std::move(run)}).path, none_yet);
            } else {
                fs::remove(path);
            }
        }
        if (!search.passed()) {
            give_up(search, "");
        }
        return best;
    }

    const TargetRequest& request_;
    const ScoreRequest& scoring_;
    std::string pool_;
    FfmpegProgram ffmpeg_;
    Footage clip_;
    OtherStreams others_;
    ScratchFolder scratch_;
    std::deque<Search> searches_; ///< On ever more of the clip.
    EncodeTime spent_;
};

} // namespace

void target(const TargetRequest& request, const ScoreRequest& scoring, const Outputs& outputs) {
    require_free(request);
    Destination destination(outputs, {request.source, request.output});
    Log log(destination.sinks(), 1);
    Seeker seeker(request, scoring, outputs.deciding_pool());
    Candidate delivered = seeker.seek();
    require_free(request);
    fs::rename(delivered.path, request.output);

    delivered.run.settings["files"]["distorted"][0].update(location_json(request.output));
    write_log(log, delivered.run);
    const Json account = seeker.account(delivered);
    const std::vector<Study> clips = clips_of({std::move(delivered.run)});
    Json summary = summarise(clips);
    summary["target"] = Json::array({account});
    destination.text() << printable(
                              std::format("{} reaches {} with {}: its {} is {}.", request.output,
                                          request.goal.score, account.value("options", ""),
                                          outputs.deciding_pool(), fixed(account["reached"], 3)))
                       << "\n\n";
    print_tables(destination.text(), clips, summary, outputs.pool);
    destination.conclude(clips, std::move(summary));
    seeker.tell_notes(delivered);
}

} // namespace s2vk
