#include "sweep/kept_encode.hpp"

#include <algorithm>
#include <cctype>
#include <cstring>
#include <fstream>

extern "C" {
#include <libavutil/crc.h>
}

#include "logs/merge.hpp"
#include "scoring/file_facts.hpp"

namespace s2vk {
namespace {

namespace fs = std::filesystem;

std::string checksum(const std::string& text) {
    return std::format("{:08x}",
                       av_crc(av_crc_get_table(AV_CRC_32_IEEE_LE), UINT32_MAX,
                              reinterpret_cast<const uint8_t*>(text.data()), text.size()));
}

/// What every file system takes. Texts that differ stay different.
std::string name_part(const std::string& text) {
    constexpr size_t longest = 48;
    std::string part = text.substr(0, longest);
    std::ranges::replace_if(
        part,
        [](unsigned char letter) {
            return letter > 127 ||
                   (std::isalnum(letter) == 0 && std::strchr("-+._", letter) == nullptr);
        },
        '_');
    return part == text ? part : part + "-" + checksum(text);
}

} // namespace

fs::path clip_folder(const fs::path& study, const Footage& clip) {
    Json identity = identity_json(clip.input);
    if (identity.contains("hash")) {
        identity.erase("name");
        identity.erase("path");
    }
    return study / (name_part(fs::path(clip.input.name).stem().string()) + "-" +
                    checksum(to_text(identity)));
}

KeptEncode::KeptEncode(const fs::path& clip_folder, const Footage& clip, const Recipe& recipe,
                       const Setting& setting, int height)
    : clip_(&clip), encoder_options_(setting.options) {
    const std::string name = name_part(recipe.name);
    stem_ = clip_folder / (name + "-" + checksum(to_text(recipe.pattern))) /
            (name + (height == 0 ? "" : std::format("-{}p", height)) +
             (setting.value.empty() ? "" : "-" + name_part(setting.value)));
    video_options_ = clip.video_options(
        setting.options, height == 0 || height == clip.height
                             ? ""
                             : std::format("scale=-2:{}:flags=lanczos:interl=-1", height));
}

std::string KeptEncode::path(const char* extension) const {
    return stem_.string() + extension;
}

std::string KeptEncode::label() const {
    return stem_.filename().string() + " of " + fs::path(clip_->input.name).filename().string();
}

bool KeptEncode::is_encoded() const {
    return fs::exists(video()) && fs::exists(path(".time"));
}

ScratchFolder KeptEncode::fresh_scratch() const {
    fs::create_directories(stem_.parent_path());
    const std::string prefix = ScratchFolder::prefix(stem_.filename());
    for (const fs::directory_entry& entry : fs::directory_iterator(stem_.parent_path())) {
        if (entry.path().filename().string().starts_with(prefix)) {
            fs::remove_all(entry);
        }
    }
    return ScratchFolder(stem_);
}

void KeptEncode::rehearse(const FfmpegProgram& ffmpeg) const {
    ffmpeg.run({clip_->input_options(), video_options_, {"-frames:v", "1"}},
               fresh_scratch() / "video.mkv", "encode " + label());
}

EncodeTime KeptEncode::encode(const FfmpegProgram& ffmpeg) const {
    const ScratchFolder scratch = fresh_scratch();
    const EncodeTime time = ffmpeg.run({clip_->input_options(), video_options_},
                                       scratch / "video.mkv", "encode " + label());
    fs::remove(path(".json"));
    OutputFile(path(".time"))
        .replace(to_text({{"cpu_seconds", time.cpu_seconds}, {"wall_seconds", time.wall_seconds}}) +
                 "\n");
    fs::rename(scratch / "video.mkv", video());
    return time;
}

Record KeptEncode::read_log() const {
    Record run = read_record(path(".json"));
    // The study or the clip may have moved since.
    for (const auto& [file, name] : {std::pair{"/files/reference"_json_pointer, clip_->input.name},
                                     {"/files/distorted/0"_json_pointer, video()}}) {
        run.settings[file].update(location_json(name));
    }
    return run;
}

std::optional<Record> KeptEncode::find_log(const Json& rules) const {
    if (!fs::exists(path(".json"))) {
        return std::nullopt;
    }
    Record run = read_log();
    if (run.totals.cut_short ||
        run.settings.value("sweep_key", Json()) != checksum(to_text(rules))) {
        return std::nullopt;
    }
    return run;
}

Record KeptEncode::save_log(Record run, const Json& rules) const {
    const Json time = Json::parse(std::ifstream(fs::path(path(".time"))), nullptr,
                                  /*allow_exceptions=*/false);
    if (!time.is_object()) {
        throw std::runtime_error("'" + path(".time") + "' is damaged; delete it to encode again");
    }
    record_encoding(run, encoder_options_, {time.at("cpu_seconds"), time.at("wall_seconds")});
    run.settings["sweep_key"] = checksum(to_text(rules));
    const ScratchFolder scratch = fresh_scratch();
    const std::string log = scratch / "log";
    write_log(run, std::array{S2vkLogSink{log.c_str(), S2VK_LOG_JSON}});
    fs::rename(log, path(".json"));
    return read_log();
}

} // namespace s2vk
