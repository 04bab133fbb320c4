#include "encoding/ffmpeg_program.hpp"

#include <deque>
#include <filesystem>
#include <sstream>

#include "interruption.hpp"
#include "platform/child_process.hpp"
#include "report/text.hpp"
#include "wording.hpp"

namespace s2vk {
namespace {

/// Some encoders print their settings whatever ffmpeg's level.
std::string complaints(const std::string& output) {
    constexpr size_t most_lines = 12;
    std::deque<std::string> lines;
    std::istringstream text(output);
    for (std::string line; std::getline(text, line);) {
        if (line.find("[info]") == std::string::npos) {
            lines.push_back(line.substr(0, line.find('\r')));
        }
    }
    std::string last;
    for (size_t line = lines.size() - std::min(lines.size(), most_lines); line < lines.size();
         ++line) {
        last += "\n  " + printable(lines[line]);
    }
    return last.empty() ? " it ended with no word, as when it is killed for want of memory" : last;
}

} // namespace

FfmpegProgram::FfmpegProgram(const std::string& path, bool verbose)
    : path_(path.empty() ? platform::sibling_program("ffmpeg") : path), verbose_(verbose) {}

EncodeTime FfmpegProgram::run(std::initializer_list<Words> arguments, const std::string& output,
                              const std::string& task) const {
    // With -n, a stray word among the user's options cannot replace the file of that name.
    Words command{path_, "-nostdin", "-n", "-v", "error"};
    for (const Words& part : arguments) {
        command.insert(command.end(), part.begin(), part.end());
    }
    command.push_back("file:" + output);
    if (verbose_) {
        tell(printable(line_of(command)));
    }
    const platform::ChildExit child =
        platform::run_child(command, [] { return interruption() != 0; });
    throw_if_interrupted();
    // Refusing to replace a file counts as a success with ffmpeg.
    if (!child.succeeded || !std::filesystem::exists(output)) {
        throw std::runtime_error("ffmpeg cannot " + printable(task) + ":" +
                                 complaints(child.output));
    }
    return {as_printed(child.cpu_seconds, 3), as_printed(child.wall_seconds, 3)};
}

void record_encoding(Record& run, const Words& options, const EncodeTime& time) {
    Json& file = run.settings["files"]["distorted"][0];
    file["encoder_options"] = options;
    file["cpu_seconds"] = time.cpu_seconds;
    file["wall_seconds"] = time.wall_seconds;
}

} // namespace s2vk
