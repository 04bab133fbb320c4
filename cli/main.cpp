#include <csignal>
#include <iostream>

#include <CLI/CLI.hpp>

#include "actions.hpp"
#include "devices.hpp"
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

CLI::Option* add_filter_option(CLI::App& app, FilterOptions& options, const std::string& name,
                               const std::string& help) {
    return app.add_option_function<std::string>(
        flags_of(name), [&options, name](const std::string& value) { options[name] = value; },
        help);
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
    app.option_defaults()->group("Scoring");
    add_filter_option(app, request.other_options, "mode", "reference gives libjxl's score")
        ->check(CLI::IsMember({"reference", "fast"}));
    app.add_option("--sync", request.pairing.sync, "How frames are paired")
        ->check(CLI::IsMember({"auto", "time", "pts", "index"}));
    app.add_option("--offset", request.pairing.offset,
                   "Reference frames to skip; negative skips distorted ones");
    app.add_option(flags_of("n_subsample"), request.subsample, "Score every Nth pair")
        ->check(CLI::Range(1, 1'000'000).description(""));
    add_filter_option(app, request.other_options, "chroma", "How chroma is upsampled")
        ->check(CLI::IsMember({"bicubic", "bilinear", "nearest"}));

    app.option_defaults()->group("Colour, in place of the files' tags and in FFmpeg's names");
    for (const std::string name : override_options) {
        add_filter_option(app, request.overrides, name,
                          name.starts_with("ref_") ? "Of the reference" : "Of every input");
    }
}

void add_running_options(CLI::App& app, ScoreRequest& request) {
    app.option_defaults()->group("Running");
    add_filter_option(app, request.other_options, "backend",
                      "auto takes a real GPU if there is one")
        ->check(CLI::IsMember({"auto", "vulkan", "cpu"}));
    add_filter_option(app, request.other_options, "xyb", "Where frames become XYB")
        ->check(CLI::IsMember({"auto", "cpu", "gpu"}));
    app.add_option("--device", request.devices, "Index or part of a name; repeat it to use several")
        ->allow_extra_args(false);
    CLI::Option* driver =
        add_filter_option(app, request.other_options, "driver", "Path of a Vulkan driver");
    app.add_flag("--vulkan-decoding", request.vulkan_decoding, "Decode on the GPU too")
        ->excludes(driver);
    app.add_option(flags_of("n_threads"), request.threads, "Scoring threads in each process")
        ->check(CLI::Range(0, 1024).description(""));
    app.add_option("-j,--jobs", request.jobs,
                   "Processes, each scoring a segment; default: several for a long video on a GPU")
        ->check(CLI::Range(1, 256));
    app.add_option_function<std::string>(
           "--shard", [&request](const std::string& text) { request.shard = parse_shard(text); },
           "Score only part I of N, for merge")
        ->type_name("I/N")
        ->needs("--log")
        ->excludes("--report");
    app.add_flag("-v,--verbose", request.verbose, "Show all of ffmpeg's messages");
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

    app.add_option("FILE", files, "The reference, then the distorted videos or pictures");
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
        return s2vk::run(argc, argv);
    } catch (const std::exception& failure) {
        if (const int signal = s2vk::interruption(); signal != 0) {
            // Ending by the signal stops a shell's loop too.
            std::cerr << "ssimulacra2-vk: interrupted\n";
            std::raise(signal);
        }
        std::cerr << "ssimulacra2-vk: " << failure.what() << "\n";
        return 1;
    }
}
