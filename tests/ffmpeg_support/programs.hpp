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

/// Whether $S2VK_TEST_TOOLS names the folder of the two outside tools below. Tests that use them
/// skip where it does not. Where $CI is set their absence throws, so that it fails those tests.
bool have_outside_tools();

/// The score that libjxl's own tool gives two PNG or PPM files.
double libjxl_score(const std::string& reference, const std::string& distorted);

/// A folder that holds Debian's libjxl-testdata and forensics-samples-files, unpacked.
std::filesystem::path real_media();

} // namespace s2vk::test
