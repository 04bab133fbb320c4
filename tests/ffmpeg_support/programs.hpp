#pragma once

#include <filesystem>
#include <string>

#include "ffmpeg_support/files.hpp"
#include "ffmpeg_support/process.hpp"

namespace s2vk::test {

/// The folder of ffmpeg, ffprobe and ssimulacra2-vk: $S2VK_BIN_DIR, or else this build's.
std::filesystem::path program_folder();

/// Command lines for run(), run_checked() and Process. None prints a banner, and ffmpeg
/// overwrites its outputs and prints no progress.
Arguments ffmpeg(const Arguments& arguments);
Arguments ffprobe(const Arguments& arguments);
Arguments ssimulacra2_vk(const Arguments& arguments);

/// Empty once tests/outside-tools has fetched what the functions below need; otherwise a reason to
/// skip. Where $CI is set it throws instead, and so fails the test.
std::string why_no_outside_tools();

/// The command line of one of the programs that tests/outside-tools lists.
Arguments outside_tool(const std::string& name, const Arguments& arguments);

/// The score that libjxl's own tool gives two PNG, JPEG or PPM files.
double libjxl_score(const std::string& reference, const std::string& distorted);

/// A folder that holds Debian's libjxl-testdata and forensics-samples-files, unpacked.
std::filesystem::path real_media();

} // namespace s2vk::test
