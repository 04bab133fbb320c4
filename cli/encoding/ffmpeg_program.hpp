#pragma once

#include "encoding/footage.hpp"
#include "logs/record.hpp"

namespace s2vk {

struct EncodeTime {
    double cpu_seconds = 0;
    double wall_seconds = 0;

    void operator+=(const EncodeTime& more) {
        cpu_seconds += more.cpu_seconds;
        wall_seconds += more.wall_seconds;
    }
};

/// The ffmpeg that encodes. It gets its arguments as they are, with no shell between.
class FfmpegProgram {
public:
    /// With no path, the one beside this program, or else on the PATH.
    FfmpegProgram(const std::string& path, bool verbose);

    /// Writes a new file, or throws with ffmpeg's own words. `task` completes "ffmpeg cannot".
    // NOLINTNEXTLINE(modernize-use-nodiscard): not every caller wants the time
    EncodeTime run(std::initializer_list<Words> arguments, const std::string& output,
                   const std::string& task) const;

private:
    std::string path_;
    bool verbose_;
};

/// Adds how its first encode was made to a log.
void record_encoding(Record& run, const Words& options, const EncodeTime& time);

} // namespace s2vk
