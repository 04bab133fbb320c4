#include "arguments/options.hpp"

#include <charconv>
#include <cmath>

extern "C" {
#include <libavutil/parseutils.h>
}

#include "report/other_metrics.hpp"
#include "report/statistics.hpp"

namespace s2vk {
namespace {

Shard parse_shard(const std::string& text) {
    std::istringstream stream(text);
    int number = 0;
    char slash = 0;
    int count = 0;
    if (!(stream >> number >> slash >> count) || !stream.eof() || slash != '/' || number < 1 ||
        number > count) {
        throw CLI::ValidationError("--shard", "takes I/N with I from 1 to N, not " + text);
    }
    return {number - 1, count};
}

/// "--n-threads,--n_threads": a filter's option is also taken as the filter spells it.
std::string flags_of(const std::string& option) {
    std::string dashed = option;
    std::ranges::replace(dashed, '_', '-');
    return "--" + dashed + (dashed == option ? "" : ",--" + option);
}

/// "250" is a frame; "10s", "10.0" and "0:10" are times.
Position parse_position(const std::string& flag, const std::string& text) {
    Position position{.is_time = text.find_first_of(":.s") != std::string::npos};
    const char* end = text.data() + text.size();
    const auto is_number = [&] {
        const std::from_chars_result read = std::from_chars(text.data(), end, position.value);
        return read.ec == std::errc() && read.ptr == end;
    };
    constexpr int64_t limit = INT64_MAX / 1024;
    if (!(position.is_time ? av_parse_time(&position.value, text.c_str(), 1) >= 0 : is_number()) ||
        position.value > limit || position.value < (flag == "--offset" ? -limit : 0)) {
        throw CLI::ValidationError(
            flag, "takes a frame number, or a time such as 90s or 1:30.5, not " + text);
    }
    return position;
}

CLI::Option* add_position(CLI::App& app, const std::string& flag, std::optional<Position>& position,
                          const std::string& help) {
    return app
        .add_option_function<std::string>(
            flag,
            [flag, &position](const std::string& text) { position = parse_position(flag, text); },
            help)
        ->type_name("FRAME|TIME");
}

/// The names are in the order of the enum's values.
template <class Enum>
void add_choice(CLI::App& app, const std::string& flag, Enum& value,
                const std::vector<std::string>& names, const std::string& help) {
    app.add_option_function<std::string>(
           flag,
           [&value, names](const std::string& name) {
               value = static_cast<Enum>(std::ranges::find(names, name) - names.begin());
           },
           help)
        ->check(CLI::IsMember(names));
}

/// `prefix` is "--" for the encodes and "--ref-" for the reference.
void add_reading_options(CLI::App& app, const std::string& prefix, ReadOptions& reading,
                         const std::string& whose) {
    app.add_option(prefix + "vf", reading.filter, "FFmpeg filters for " + whose)
        ->type_name("GRAPH");
    app.add_option(prefix + "stream", reading.stream, "FFmpeg's stream specifier for " + whose)
        ->type_name("SPEC");
    const std::string flag = prefix + "input-option";
    app.add_option_function<std::vector<std::string>>(
           flag,
           [flag, &reading](const std::vector<std::string>& options) {
               for (const std::string& option : options) {
                   const size_t equals = option.find('=');
                   if (equals == std::string::npos) {
                       throw CLI::ValidationError(flag, "takes KEY=VALUE, not " + option);
                   }
                   reading.options[option.substr(0, equals)] = option.substr(equals + 1);
               }
           },
           "Such as video_size=1920x1080 or framerate=24, for " + whose)
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
}

} // namespace

CLI::Option* add_score_option(CLI::App& app, const std::string& flag,
                              const std::function<void(double)>& take, const std::string& help) {
    return app
        .add_option_function<double>(
            flag,
            [flag, take](double score) {
                if (!std::isfinite(score) || score > 100) {
                    throw CLI::ValidationError(flag, "takes a score, and none is over 100");
                }
                take(score);
            },
            help)
        ->type_name("SCORE");
}

void add_result_options(CLI::App& app, Outputs& outputs, const std::string& pool_help) {
    app.option_defaults()->group("Results");
    app.add_option("--report", outputs.report, "Write a report to open in a browser")
        ->type_name("FILE.html");
    constexpr size_t megabyte = 1'000'000;
    // A browser's strings end at about 500 MB.
    app.add_option_function<size_t>(
           "--report-size", [&outputs](size_t size) { outputs.report_bytes = size * megabyte; },
           "The most that a report may take, to hold more frames or fewer")
        ->type_name("MB")
        ->default_str(std::to_string(default_report_bytes / megabyte))
        ->check(CLI::Range(1, 500).description(""));
    app.add_option("--summary", outputs.summary, "Write the tables as data")
        ->type_name("FILE.json|.csv");
    app.add_option("--pool", outputs.pool, pool_help + ", such as p5, min or harmonic_mean")
        ->type_name("NAME")
        ->transform(
            CLI::IsMember(std::vector<std::string>(statistic_names.begin(), statistic_names.end()),
                          CLI::ignore_case)
                .description(""));
}

void add_comparing_options(CLI::App& app, Outputs& outputs) {
    add_result_options(app, outputs, "One more statistic for the table");
    add_score_option(
        app, "--fail-under", [&outputs](double score) { outputs.fail_under = score; },
        "Exit with 3 if the mean, or the --pool, is lower, or frames are missing");
}

void require_rising_pool(const Outputs& outputs) {
    if (outputs.pool == "stddev") {
        throw CLI::ValidationError("--pool", "stddev is not a score that can be reached");
    }
}

void add_log_options(CLI::App& app, Outputs& outputs) {
    static const std::map<std::string, S2vkLogFormat> formats{
        {"json", S2VK_LOG_JSON}, {"jsonl", S2VK_LOG_JSONL}, {"csv", S2VK_LOG_CSV}};
    app.add_option("--log," + flags_of("log_path"), outputs.log,
                   "Write every frame's scores; - is standard output")
        ->type_name("FILE");
    app.add_option_function<std::string>(
           flags_of("log_fmt"),
           [&outputs](const std::string& name) { outputs.log_format = formats.at(name); },
           "Default: by the log's extension, else json")
        ->check(CLI::IsMember(formats));
    app.add_option(flags_of("stats_file"), outputs.stats_file, "Write lines as ssim and psnr do")
        ->type_name("FILE");
}

void add_reference_options(CLI::App& app, ScoreRequest& request, const std::string& whose) {
    app.option_defaults()->group("Reading");
    add_reading_options(app, "--ref-", request.reference_reading, whose);
    app.add_flag_callback(
        "--no-film-grain", [&request] { request.encode_reading.film_grain = false; },
        "Score the encodes without their synthetic grain");
}

void add_file_options(CLI::App& app, ScoreRequest& request) {
    app.option_defaults()->group("Reading");
    add_position(app, "--start", request.start, "The first reference frame to score");
    add_position(app, "--end", request.end, "The reference frame to stop before");
    add_position(app, "--offset", request.offset,
                 "How much of the reference to skip; negative: of the encodes");
    add_reading_options(app, "--", request.encode_reading, "the encodes");
    add_reference_options(app, request, "the reference");
}

void add_subsample_option(CLI::App& app, ScoreRequest& request) {
    app.add_option(flags_of("n_subsample"), request.subsample, "Score every Nth pair")
        ->check(CLI::Range(1, 1'000'000).description(""))
        ->group("Scoring");
}

void add_scoring_options(CLI::App& app, ScoreRequest& request) {
    app.option_defaults()->group("Scoring");
    std::vector<std::string> others(other_metrics.size());
    std::ranges::transform(other_metrics, others.begin(), &OtherMetric::key);
    app.add_option("--also", request.also, "FFmpeg's metrics too, on the same pairs")
        ->type_name("NAME,...")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->transform(CLI::IsMember(others, CLI::ignore_case));
    add_choice(app, "--mode", request.engine.mode, {"reference", "fast", "auto"},
               "auto is reference, which gives libjxl's score, or fast for HDR");
    add_choice(app, "--align", request.align, {"auto", "scale", "crop"},
               "How an input of another size is read; auto goes by the pictures");
    add_choice(app, "--sync", request.sync, {"auto", "time", "pts", "index"},
               "How frames are paired");
    add_choice(app, "--chroma", request.engine.chroma, {"bicubic", "bilinear", "nearest"},
               "How chroma is upsampled");

    app.option_defaults()->group("Colour, in place of the files' tags and in FFmpeg's names");
    for (const std::string name : override_options) {
        app.add_option_function<std::string>(
            flags_of(name),
            [&request, name](const std::string& value) { request.overrides[name] = value; },
            name.starts_with("ref_") ? "Of the reference" : "Of every input");
    }
}

void add_running_options(CLI::App& app, ScoreRequest& request) {
    app.option_defaults()->group("Running");
    add_choice(app, "--backend", request.engine.backend, {"auto", "vulkan", "cpu"},
               "auto takes a real GPU where that pays");
    add_choice(app, "--xyb", request.engine.xyb, {"auto", "cpu", "gpu"}, "Where frames become XYB");
    app.add_option("--device", request.devices, "Index or part of a name; repeat it to use several")
        ->allow_extra_args(false);
    app.add_option("--driver", request.driver, "Path of a Vulkan driver");
    CLI::Option* decoder =
        app.add_option("--decoder", request.decoder,
                       "auto uses the GPU's decoders and the processors at once")
            ->check(CLI::IsMember({"auto", "software", "cuda", "vulkan", "vaapi"}));
    app.add_flag_callback(
           "--vulkan-decoding", [&request] { request.decoder = "vulkan"; }, "--decoder vulkan")
        ->excludes(decoder);
    app.add_option(flags_of("n_threads"), request.engine.threads, "Scoring threads")
        ->check(CLI::Range(0, 1024).description(""));
    app.add_option("-j,--jobs", request.jobs, "Segments to decode at once; 1 is a single pass")
        ->check(CLI::Range(1, 256));
    app.add_option("--gpu-jobs", request.gpu_jobs, "More segments, on each GPU's decoders")
        ->check(CLI::Range(1, 64));
    app.add_flag("-v,--verbose", request.verbose,
                 "Show how the inputs are read, and FFmpeg's messages");
}

CLI::Option* add_shard_option(CLI::App& app, Shard& shard, const std::string& help) {
    return app
        .add_option_function<std::string>(
            "--shard", [&shard](const std::string& text) { shard = parse_shard(text); }, help)
        ->type_name("I/N")
        ->group("Running");
}

} // namespace s2vk
