#include "ffmpeg/video_file.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <future>
#include <stdexcept>

#include "ffmpeg/commands.hpp"
#include "report/json.hpp"
#include "report/text.hpp"

namespace s2vk {
namespace {

namespace fs = std::filesystem;

struct Packet {
    double time;
    double decoding_time;
    double duration;
    bool is_key;
};

/// The prefix keeps a leading dash from making an option, and a colon a protocol.
std::string url_of(const std::string& name) {
    return name == "-" ? "pipe:0" : "file:" + name;
}

/// The name of a picture that exists is no pattern, even with a "%d" in it.
Arguments literal_name_arguments(const std::string& name) {
    return fs::exists(name) ? Arguments{"-pattern_type", "none"} : Arguments{};
}

bool has_index(const VideoFile& file) {
    return file.container.starts_with("mov,") || file.container.starts_with("matroska");
}

double seconds(const Json& object, const char* key) {
    return object.contains(key) ? std::stod(object.at(key).get<std::string>()) : NAN;
}

double duration_of(const std::vector<Packet>& packets) {
    const auto count = static_cast<double>(packets.size());
    if (count < 2) {
        return 0;
    }
    if (std::ranges::any_of(packets, [](const Packet& one) { return std::isnan(one.time); })) {
        double sum = 0;
        for (const Packet& packet : packets) {
            sum += packet.duration;
        }
        return std::isnan(sum) ? 0 : sum;
    }
    // The last frame is given the mean duration, as containers disagree about its own.
    const auto [first, last] = std::ranges::minmax(packets, {}, &Packet::time);
    return (last.time - first.time) * count / (count - 1);
}

/// A stream that was cut out of another starts with packets that give no frame.
double first_decoded_time(const VideoFile& file) {
    Arguments arguments = ffmpeg_command("error");
    arguments += {"-copyts", "-threads", "1"};
    arguments += file.input_arguments();
    arguments +=
        {"-map", "0:V:0", "-frames:v",
         "1",    "-vf",   "settb=AVTB,metadata=mode=add:key=k:value=v,metadata=mode=print:file=-",
         "-f",   "null",  "-"};
    const std::string output = output_of(arguments);
    const size_t found = output.find("pts:");
    if (found == std::string::npos) {
        throw std::runtime_error("no frame can be decoded");
    }
    return std::strtod(output.c_str() + found + 4, nullptr) / 1e6;
}

std::string timeline_fault(const VideoFile& file, const std::vector<Packet>& packets) {
    constexpr double jump_that_ffmpeg_mends = 10;
    double latest_key = -INFINITY;
    for (size_t i = 0; i < packets.size(); ++i) {
        if (std::isnan(packets[i].time)) {
            return "has frames without timestamps";
        }
        const double step = i == 0 ? 0 : std::abs(packets[i].time - packets[i - 1].time);
        if ((packets[i].is_key && std::exchange(latest_key, packets[i].time) > packets[i].time) ||
            (!has_index(file) && step > jump_that_ffmpeg_mends)) {
            return "has timestamps that jump";
        }
    }
    return packets.empty() ? "has no frames" : "";
}

void read_timeline(VideoFile& file, const std::vector<Packet>& packets) {
    file.timeline_fault = timeline_fault(file, packets);
    if (!file.timeline_fault.empty()) {
        return;
    }
    const double start = first_decoded_time(file) - time_tolerance;
    for (const Packet& packet : packets) {
        if (packet.time >= start) {
            file.times.push_back(packet.time);
        }
        if (packet.is_key) {
            file.keyframes.push_back({packet.time, std::fmin(packet.decoding_time, packet.time)});
        }
    }
    std::ranges::sort(file.times);
    const auto same = [](double earlier, double later) {
        return later - earlier < 2 * time_tolerance;
    };
    if (file.times.empty() || std::ranges::adjacent_find(file.times, same) != file.times.end()) {
        file.times.clear();
        file.timeline_fault = "has frames that share a timestamp";
    }
}

void read_with_ffprobe(VideoFile& file, Probe depth) {
    std::string entries = "format=format_name:stream=index";
    if (depth != Probe::header) {
        entries += ":packet=pts_time,dts_time,duration_time,size,flags";
    }
    Arguments arguments{bundled_program("ffprobe"), "-v", "error", "-of", "json=compact=1"};
    arguments += literal_name_arguments(file.name);
    arguments += {"-select_streams", "V:0", "-show_entries", entries, url_of(file.name)};
    std::vector<Packet> packets;
    // Packets leave the tree as they are parsed: a film has hundreds of thousands.
    const auto take_packets = [&](int, Json::parse_event_t event, Json& value) {
        if (event != Json::parse_event_t::object_end || !value.contains("flags")) {
            return true;
        }
        const auto flags = value.at("flags").get<std::string>();
        if (flags.find('D') == std::string::npos) { // not hidden by an edit list
            file.video_bytes += std::stoll(value.at("size").get<std::string>());
            packets.push_back({seconds(value, "pts_time"), seconds(value, "dts_time"),
                               seconds(value, "duration_time"), flags.starts_with('K')});
        }
        return false;
    };
    const Json listing = Json::parse(output_of(arguments), take_packets);
    if (listing.at("streams").empty()) {
        throw std::runtime_error("it has no video stream");
    }
    file.container = listing.at("format").at("format_name").get<std::string>();
    file.packets = std::ssize(packets);
    file.duration = duration_of(packets);
    if (depth == Probe::timeline) {
        read_timeline(file, packets);
    }
}

VideoFile probe_one(const ProbeRequest& request) {
    VideoFile file;
    file.name = request.name;
    try {
        const fs::file_status status = fs::status(file.name);
        file.is_pipe = file.name == "-" || fs::is_other(status);
        if (file.is_pipe) {
            file.timeline_fault = "is a pipe";
            return file;
        }
        file.size =
            fs::is_regular_file(status) ? static_cast<int64_t>(fs::file_size(file.name)) : 0;
        read_with_ffprobe(file, request.depth);
    } catch (const std::exception& failure) {
        std::string cause = failure.what();
        const std::string echo = url_of(file.name) + ": ";
        if (const size_t found = cause.rfind(echo); found != std::string::npos) {
            cause.erase(found, echo.size());
        }
        throw std::runtime_error("cannot read '" + file.name + "': " + cause);
    }
    return file;
}

/// Where to seek so that `time` is decoded from a keyframe, with as few frames before it as the
/// container allows. Nothing where that is the start of the file.
std::optional<double> seek_time(const VideoFile& file, double time) {
    const auto after = std::ranges::upper_bound(file.keyframes, time, {}, &Keyframe::time);
    if (after - file.keyframes.begin() < 2) {
        return std::nullopt;
    }
    const Keyframe& key = after[-1];
    if (file.container.starts_with("matroska")) {
        return time; // ffmpeg aims a little early here, which from the keyframe costs a whole GOP
    }
    return has_index(file) ? key.time + time_tolerance : key.decoding_time - time_tolerance;
}

} // namespace

Arguments VideoFile::input_arguments(int64_t frame) const {
    Arguments arguments;
    if (container == "image2") {
        arguments += literal_name_arguments(name);
    }
    if (const auto time = frame > 0 ? seek_time(*this, times.at(frame)) : std::nullopt) {
        arguments += {"-seek_timestamp", "1", "-noaccurate_seek", "-ss", fixed(*time)};
    }
    return arguments += {"-i", url_of(name)};
}

std::vector<VideoFile> probe(const std::vector<ProbeRequest>& requests) {
    std::vector<std::future<VideoFile>> probes;
    probes.reserve(requests.size());
    for (const ProbeRequest& request : requests) {
        probes.push_back(std::async(std::launch::async, probe_one, request));
    }
    std::vector<VideoFile> files(requests.size());
    std::ranges::transform(probes, files.begin(), &std::future<VideoFile>::get);
    return files;
}

} // namespace s2vk
