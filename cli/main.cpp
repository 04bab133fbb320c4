#include <charconv>
#include <csignal>
#include <iostream>

#include <CLI/CLI.hpp>

extern "C" {
#include <libavutil/parseutils.h>
}

#include "actions.hpp"
#include "decode/libav.hpp"
#include "devices.hpp"
#include "interruption.hpp"
#include "leaving.hpp"
#include "report/statistics.hpp"

namespace s2vk {
namespace {

constexpr int usage_status = 2;

using Groups = std::vector<std::vector<std::string>>;

/// Plain files first, then each group's.
std::vector<EncodeFile> grouped(std::span<const std::string> files, const Groups& groups) {
    std::vector<EncodeFile> all;
    for (const std::string& file : files) {
        all.push_back({file, ""});
    }
    for (const std::vector<std::string>& group : groups) {
        if (group.size() < 2) {
            throw CLI::ValidationError("--group", "takes a name and then its files");
        }
        for (const std::string& file : std::span(group).subspan(1)) {
            all.push_back({file, group.front()});
        }
    }
    return all;
}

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

void add_result_options(CLI::App& app, Outputs& outputs) {
    app.add_option("--report", outputs.report, "Write a report to open in a browser")
        ->type_name("FILE.html");
    app.add_option("--pool", outputs.pool, "One more statistic for the table")
        ->transform(
            CLI::IsMember(std::vector<std::string>(statistic_names.begin(), statistic_names.end()),
                          CLI::ignore_case));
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

void add_scoring_options(CLI::App& app, ScoreRequest& request) {
    app.option_defaults()->group("Reading");
    add_position(app, "--start", request.start, "The first reference frame to score");
    add_position(app, "--end", request.end, "The reference frame to stop before");
    add_reading_options(app, "--", request.encode_reading, "the encodes");
    add_reading_options(app, "--ref-", request.reference_reading, "the reference");
    app.add_flag_callback(
        "--no-film-grain", [&request] { request.encode_reading.film_grain = false; },
        "Score the encodes without their synthetic grain");

    app.option_defaults()->group("Scoring");
    add_choice(app, "--mode", request.engine.mode, {"reference", "fast", "auto"},
               "auto is reference, which gives libjxl's score, or fast for HDR");
    add_choice(app, "--align", request.align, {"auto", "scale", "crop"},
               "How an input of another size is read; auto goes by the pictures");
    add_choice(app, "--sync", request.sync, {"auto", "time", "pts", "index"},
               "How frames are paired");
    add_position(app, "--offset", request.offset,
                 "How much of the reference to skip; negative: of the encodes");
    app.add_option(flags_of("n_subsample"), request.subsample, "Score every Nth pair")
        ->check(CLI::Range(1, 1'000'000).description(""));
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
    app.add_option_function<std::string>(
           "--shard", [&request](const std::string& text) { request.shard = parse_shard(text); },
           "Score only part I of N, for merge")
        ->type_name("I/N")
        ->needs("--log")
        ->excludes("--report", "--start", "--end");
    app.add_flag("-v,--verbose", request.verbose,
                 "Show how the inputs are read, and FFmpeg's messages");
}

int run(int argc, char** argv) {
    CLI::App app("Scores encodes against their reference with SSIMULACRA 2, and compares them.",
                 "ssimulacra2-vk");
    app.usage("Usage: ssimulacra2-vk [OPTIONS] REFERENCE DISTORTED...\n"
              "       ssimulacra2-vk [OPTIONS] REFERENCE --group NAME DISTORTED... --group ...\n"
              "       ssimulacra2-vk report|merge|devices ...");
    app.set_version_flag("--version", s2vk_version());
    app.require_subcommand(0, 1);
    std::vector<std::string> files;
    Groups groups;
    Outputs outputs;
    ScoreRequest request;
    std::string driver;

    CLI::App& reporter = *app.add_subcommand("report", "Compare the encodes in saved logs");
    reporter.add_option("LOG", files, "JSON or JSONL logs of one reference");
    reporter.add_option("--group", groups, "An encoder's name, then its logs")
        ->type_name("NAME LOG");
    add_result_options(reporter, outputs);

    CLI::App& merger = *app.add_subcommand("merge", "Join the logs of all shards into one");
    merger.add_option("LOG", files, "JSON or JSONL logs, in any order")->required();
    add_log_options(merger, outputs);
    add_result_options(merger, outputs);

    CLI::App& lister = *app.add_subcommand("devices", "List the devices and check each");
    lister.add_option("--driver", driver, "Path of a Vulkan driver");

    app.add_option("FILE", files, "The reference, then the distorted videos, pictures or folders");
    app.add_option("--group", groups,
                   "An encoder's name, then its encodes; BD-rates are against the first group")
        ->type_name("NAME FILE");
    add_log_options(app, outputs);
    add_result_options(app, outputs);
    add_scoring_options(app, request);
    add_running_options(app, request);

    try {
        app.parse(argc, argv);
        catch_interruptions();
        capture_av_messages(request.verbose);
        if (lister.parsed()) {
            print_devices(std::cout, driver);
        } else if (merger.parsed()) {
            merge(files, outputs);
        } else if (reporter.parsed()) {
            if (files.empty() && groups.empty()) {
                throw CLI::RequiredError("A log");
            }
            report(grouped(files, groups), outputs);
        } else {
            if (files.empty() || (files.size() == 1 && groups.empty())) {
                throw CLI::RequiredError("A reference, followed by a distorted file,");
            }
            request.reference = files.front();
            request.encodes = grouped(std::span(files).subspan(1), groups);
            compare(request, outputs);
        }
    } catch (const CLI::ParseError& failure) {
        return app.exit(failure) == 0 ? 0 : usage_status;
    }
    if (!std::cout.flush()) {
        throw std::runtime_error("cannot write standard output");
    }
    return 0;
}

} // namespace
} // namespace s2vk

int main(int argc, char** argv) {
    try {
        s2vk::exit_at_once(s2vk::run(argc, argv));
    } catch (const std::exception& failure) {
        if (const int signal = s2vk::interruption(); signal != 0) {
            // Ending by the signal stops a shell's loop too.
            std::cerr << "ssimulacra2-vk: interrupted\n";
            std::raise(signal);
        }
        std::cerr << "ssimulacra2-vk: " << failure.what() << "\n";
        s2vk::exit_at_once(1);
    }
}
