#include "arguments/command_line.hpp"

#include <format>
#include <iostream>

#include "actions.hpp"
#include "arguments/options.hpp"
#include "decode/libav.hpp"
#include "devices.hpp"
#include "interruption.hpp"
#include "results/gate.hpp"
#include "sweep/sweep.hpp"
#include "target/target.hpp"

namespace s2vk {
namespace {

constexpr int usage_status = 2;
constexpr int gate_status = 3;

constexpr const char* introduction = R"(Scores encodes against their reference with SSIMULACRA 2.

  ssimulacra2-vk reference.mkv a.mp4 b.mp4 --report report.html
  ssimulacra2-vk reference.mkv a.mp4 --pool p5 --fail-under 70
  ssimulacra2-vk sweep *.y4m --encoder 'x264=-c:v libx264 -crf {20,25,30,35}' \
                             --encoder 'x265=-c:v libx265 -crf {20,25,30,35}'
  ssimulacra2-vk target in.mkv out.mkv --score 80 --encoder 'x264=-c:v libx264 -crf {10..45}'

100 is identical, 90 visually lossless, 70 high quality, 50 medium and 30 low.)";

constexpr const char* sweep_introduction = R"(Encode clips in several ways, and compare the encoders

  ssimulacra2-vk sweep a.y4m b.y4m --heights 1080,720 --dir study \
      --encoder 'x264=-c:v libx264 -crf {20,25,30,35}' \
      --encoder 'SVT-AV1=-c:v libsvtav1 -crf {26,34,42,50}'

The folder keeps the encodes, with report.html and summary.json. Run it again to resume or extend.)";

constexpr const char* target_introduction = R"(Make the smallest encode that reaches a score

  ssimulacra2-vk target in.mkv out.mkv --score 80 --encoder 'x264=-c:v libx264 -crf {10..45}'

Audio and subtitles are kept. The score is that of the whole file delivered.)";

/// Prints the examples as they are laid out, and only a description's first line in the list of
/// subcommands.
class HelpFormatter final : public CLI::Formatter {
public:
    HelpFormatter() { enable_description_formatting(false); }

    std::string make_subcommand(const CLI::App* subcommand) const override {
        const std::string& text = subcommand->get_description();
        return std::format("  {:<10}{}\n", subcommand->get_name(), text.substr(0, text.find('\n')));
    }
};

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

Recipe recipe_of(const std::string& text) {
    try {
        return parse_recipe(text);
    } catch (const std::invalid_argument& fault) {
        throw CLI::ValidationError("--encoder '" + text + "'", fault.what());
    }
}

struct Arguments {
    std::vector<std::string> files;
    Groups groups;
    Outputs outputs;
    ScoreRequest scoring;
    SweepRequest sweep;
    TargetRequest target;
};

/// `take` gets each recipe.
CLI::Option* add_encoder_options(CLI::App& app, std::string& ffmpeg,
                                 const std::function<void(Recipe)>& take, const std::string& help) {
    CLI::Option* encoder = app.add_option("--encoder", help)
                               ->type_name("NAME=OPTIONS")
                               ->each([take](const std::string& text) { take(recipe_of(text)); })
                               ->required();
    app.add_option("--ffmpeg", ffmpeg, "The ffmpeg that encodes, in place of the bundled one")
        ->type_name("PATH");
    return encoder;
}

void add_anchor_option(CLI::App& app, Outputs& outputs) {
    app.add_option("--anchor", outputs.anchor,
                   "The group that BD-rates are against; else the first")
        ->type_name("NAME");
}

void add_sweep(CLI::App& parent, Arguments& given) {
    CLI::App& app = *parent.add_subcommand("sweep", sweep_introduction);
    SweepRequest& request = given.sweep;
    app.add_option("CLIP", request.clips, "The videos to encode")->required();
    add_encoder_options(
        app, request.ffmpeg, [&](Recipe recipe) { request.recipes.push_back(std::move(recipe)); },
        "ffmpeg's options, with a list such as {20,25,30}. Repeat it for each encoder")
        ->take_all();
    app.add_option("--heights", request.heights, "Encode at each, and compare convex hulls")
        ->type_name("LINES,...")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::Range(8, 16384).description(""));
    app.add_option("--dir", request.folder, "Where everything is kept")
        ->type_name("DIR")
        ->capture_default_str();
    app.add_option("--parallel", request.parallel, "Encodes to run at once")
        ->check(CLI::Range(1, 256).description(""));
    add_comparing_options(app, given.outputs);
    add_anchor_option(app, given.outputs);
    add_reference_options(app, given.scoring, "the clips");
    add_scoring_options(app, given.scoring);
    add_subsample_option(app, given.scoring);
    add_running_options(app, given.scoring);
    add_shard_option(app, request.shard, "Make and score only part I of N of the encodes")
        ->excludes("--report", "--summary", "--fail-under");
}

void add_target(CLI::App& parent, Arguments& given) {
    CLI::App& app = *parent.add_subcommand("target", target_introduction);
    TargetRequest& request = given.target;
    app.add_option("SOURCE", request.source, "The video to encode")->required();
    app.add_option("OUTPUT", request.output, "The file to deliver")->required();
    add_score_option(
        app, "--score", [&](double score) { request.goal.score = score; }, "The score to reach")
        ->required();
    add_encoder_options(
        app, request.ffmpeg, [&](Recipe recipe) { request.recipe = std::move(recipe); },
        "ffmpeg's options, with a range to search such as {10..45} or {18..30..0.5}");
    app.add_option("--tolerance", request.goal.tolerance,
                   "Stop at an encode that is over by no more; 0 finds the very smallest")
        ->type_name("POINTS")
        ->capture_default_str()
        ->check(CLI::Range(0.0, 100.0).description(""));
    app.add_flag("--overwrite", request.overwrites, "Replace OUTPUT if it exists");
    add_result_options(app, given.outputs, "The statistic that must reach it, if not the mean");
    add_log_options(app, given.outputs);
    add_reference_options(app, given.scoring, "the source");
    add_scoring_options(app, given.scoring);
    add_running_options(app, given.scoring);
}

void add_report(CLI::App& parent, Arguments& given) {
    CLI::App& app = *parent.add_subcommand("report", "Compare the encodes in saved logs");
    app.add_option("LOG", given.files, "JSON or JSONL logs, of one clip or of several");
    app.add_option("--group", given.groups, "An encoder's name, then its logs")
        ->type_name("NAME LOG");
    add_comparing_options(app, given.outputs);
    add_anchor_option(app, given.outputs);
}

void add_merge(CLI::App& parent, Arguments& given) {
    CLI::App& app = *parent.add_subcommand("merge", "Join the logs of all shards into one");
    app.add_option("LOG", given.files, "JSON or JSONL logs, in any order")->required();
    add_comparing_options(app, given.outputs);
    add_log_options(app, given.outputs);
}

void add_devices(CLI::App& parent, Arguments& given) {
    CLI::App& app = *parent.add_subcommand("devices", "List the devices and check each");
    app.add_option("--driver", given.scoring.driver, "Path of a Vulkan driver");
}

void add_own_options(CLI::App& app, Arguments& given) {
    app.add_option("FILE", given.files,
                   "The reference, then the distorted videos, pictures or folders");
    app.add_option("--group", given.groups,
                   "An encoder's name, then its encodes; BD-rates are against the first group")
        ->type_name("NAME FILE");
    add_comparing_options(app, given.outputs);
    add_log_options(app, given.outputs);
    add_file_options(app, given.scoring);
    add_scoring_options(app, given.scoring);
    add_subsample_option(app, given.scoring);
    add_running_options(app, given.scoring);
    add_shard_option(app, given.scoring.shard, "Score only part I of N, for merge")
        ->needs("--log")
        ->excludes("--report", "--summary", "--fail-under", "--start", "--end");
}

void act(const std::string& subcommand, Arguments& given) {
    const auto& [files, groups, outputs] = std::tie(given.files, given.groups, given.outputs);
    if (outputs.fail_under || subcommand == "target") {
        require_rising_pool(outputs);
    }
    if (subcommand == "devices") {
        print_devices(std::cout, given.scoring.driver);
    } else if (subcommand == "sweep") {
        sweep(given.sweep, given.scoring, outputs);
    } else if (subcommand == "target") {
        target(given.target, given.scoring, outputs);
    } else if (subcommand == "merge") {
        merge(files, outputs);
    } else if (subcommand == "report") {
        if (files.empty() && groups.empty()) {
            throw CLI::RequiredError("A log");
        }
        report(grouped(files, groups), outputs);
    } else {
        if (files.empty() || (files.size() == 1 && groups.empty())) {
            throw CLI::RequiredError("A reference, followed by a distorted file,");
        }
        given.scoring.reference = files.front();
        given.scoring.encodes = grouped(std::span(files).subspan(1), groups);
        compare(given.scoring, outputs);
    }
}

} // namespace

int run_command_line(int argc, char** argv) {
    CLI::App app(introduction, "ssimulacra2-vk");
    app.formatter(std::make_shared<HelpFormatter>());
    app.set_version_flag("--version", s2vk_version());
    app.require_subcommand(0, 1);
    Arguments given;
    for (const auto add : {add_sweep, add_target, add_report, add_merge, add_devices}) {
        add(app, given);
    }
    app.usage("Usage: ssimulacra2-vk [OPTIONS] REFERENCE DISTORTED...\n"
              "       ssimulacra2-vk [OPTIONS] REFERENCE --group NAME DISTORTED... --group ...\n"
              "       ssimulacra2-vk SUBCOMMAND [--help] ...");
    add_own_options(app, given);

    // After a reference, a file or a folder may be named "target".
    if (argc > 1 && argv[1][0] != '-' && app.get_subcommand_no_throw(argv[1]) == nullptr) {
        std::ranges::for_each(app.get_subcommands({}), [](CLI::App* form) { form->disabled(); });
    }

    int status = 0;
    try {
        app.parse(argc, argv);
        catch_interruptions();
        capture_av_messages(given.scoring.verbose);
        const std::vector<CLI::App*> chosen = app.get_subcommands();
        act(chosen.empty() ? "" : chosen.front()->get_name(), given);
    } catch (const CLI::ParseError& failure) {
        return app.exit(failure) == 0 ? 0 : usage_status;
    } catch (const GateFailure& failure) {
        std::cerr << failure.what() << "\n";
        status = gate_status;
    }
    if (!std::cout.flush()) {
        throw std::runtime_error("cannot write standard output");
    }
    return status;
}

} // namespace s2vk
