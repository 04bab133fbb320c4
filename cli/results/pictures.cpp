#include "results/pictures.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>
#include <utility>

#include "base/thread_pool.hpp"
#include "ffmpeg/commands.hpp"
#include "ffmpeg/video_file.hpp"
#include "report/text.hpp"

namespace s2vk {
namespace {

namespace fs = std::filesystem;

constexpr size_t frames_at_full_size = 8;
constexpr size_t most_frames_of_an_encode = 3;
constexpr int detail_width = 360;
constexpr int detail_height = 200;
constexpr int overview_side = 640;
constexpr int most_decoders = 8;

class ScratchFolder {
public:
    ScratchFolder() : path_(fs::temp_directory_path() / "ssimulacra2-vk-XXXXXX") {
        if (mkdtemp(path_.data()) == nullptr) {
            throw std::system_error(errno, std::generic_category(), "cannot make " + path_);
        }
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    [[nodiscard]] std::string url(const std::string& name) const {
        return "file:" + path_ + "/" + name;
    }

    [[nodiscard]] std::string read(const std::string& name) const {
        std::ostringstream bytes;
        bytes << std::ifstream(path_ + "/" + name, std::ios::binary).rdbuf();
        return std::move(bytes).str();
    }

private:
    std::string path_;
};

/// Neighbouring frames would show the same fault, so these are a tenth of the clip apart.
std::vector<Sample> worst_apart(const Encode& encode, size_t count) {
    std::vector<Sample> candidates = encode.samples;
    const int64_t gap = (candidates.back().reference_frame - candidates[0].reference_frame) / 10;
    std::vector<Sample> chosen;
    while (chosen.size() < count && !candidates.empty()) {
        const Sample worst = *std::ranges::min_element(candidates, {}, &Sample::score);
        chosen.push_back(worst);
        std::erase_if(candidates, [&](const Sample& sample) {
            return std::abs(sample.reference_frame - worst.reference_frame) <= gap;
        });
    }
    return chosen;
}

/// The place for a box of this size where the heat map, in RGB bytes, is brightest.
Box hottest(const std::string& heat, const Source& picture, int width, int height) {
    constexpr int cell = 8;
    const int columns = picture.width / cell;
    const int rows = picture.height / cell;
    std::vector<int64_t> sums(static_cast<size_t>(columns + 1) * (rows + 1));
    const auto sum_before = [&](int x, int y) -> int64_t& { return sums[y * (columns + 1) + x]; };
    Box best{0, 0, std::min(width, picture.width), std::min(height, picture.height)};
    const int across = best.width / cell;
    const int down = best.height / cell;
    int64_t most = -1;
    for (int y = 1; y <= rows; ++y) {
        for (int x = 1; x <= columns; ++x) {
            int64_t sum = sum_before(x - 1, y) + sum_before(x, y - 1) - sum_before(x - 1, y - 1);
            for (int line = (y - 1) * cell; line < y * cell; ++line) {
                const size_t pixel = static_cast<size_t>(line) * picture.width + (x - 1) * cell;
                for (const char byte : std::string_view(heat).substr(3 * pixel, 3 * cell)) {
                    sum += static_cast<unsigned char>(byte);
                }
            }
            sum_before(x, y) = sum;
            if (x < across || y < down) {
                continue;
            }
            sum += sum_before(x - across, y - down) - sum_before(x - across, y) -
                   sum_before(x, y - down);
            if (sum > most) {
                most = sum;
                best.x = std::min((x - across) * cell, picture.width - best.width);
                best.y = std::min((y - down) * cell, picture.height - best.height);
            }
        }
    }
    return best;
}

struct FrameOfFile {
    const Source& source;
    const VideoFile& file;
    int64_t frame;
};

/// Leaves the reference, the encode and the heat map as RGB bytes in files 0, 1 and 2.
void decode_pair(const Study& study, const std::array<FrameOfFile, 2>& inputs,
                 const ScratchFolder& folder) {
    const std::string to_rgb = "scale=s=" + study.reference.dimensions() +
                               ":flags=bicubic+accurate_rnd+full_chroma_int,format=rgb24";
    Arguments command = ffmpeg_command("error");
    command += {"-copyts"};
    std::ostringstream graph;
    for (size_t index = 0; index < inputs.size(); ++index) {
        const auto& [source, file, frame] = inputs[index];
        const bool can_seek = frame > 0 && frame < std::ssize(file.times);
        command += file.input_arguments(can_seek ? frame : 0);
        const std::string wanted = can_seek
                                       ? "gte(t," + fixed(file.times[frame] - time_tolerance) + ")"
                                       : "gte(n," + std::to_string(frame) + ")";
        FilterOptions tags{{"range", source.range}};
        if (!source.matrix.empty()) {
            tags["colorspace"] = source.matrix;
        }
        graph << "[" << index << ":V:0]" << filter_text("select", {{"expr", wanted}})
              << ",trim=end_frame=1,setpts=0,split[scored" << index << "],"
              << filter_text("setparams", tags) << "," << to_rgb << "[" << index << "rgb];";
    }
    FilterOptions options = study.filter_options;
    options.insert({{"map", "1"}, {"sync", "index"}, {"backend", "cpu"}});
    graph << "[scored1][scored0]" << filter_text("ssimulacra2_vk", options)
          << "[passed][heat];[passed]nullsink;[heat]" << to_rgb << "[2rgb]";
    command += {"-filter_complex", graph.str()};
    for (const std::string name : {"0", "1", "2"}) {
        command += {"-map", "[" + name + "rgb]", "-f", "rawvideo", folder.url(name)};
    }
    output_of(command);
}

void draw(WorstFrame& worst, const Study& study, std::span<const VideoFile> files, double scale) {
    const auto scaled = [scale](int length) { return static_cast<int>(length * scale); };
    const ScratchFolder folder;
    decode_pair(study,
                {{{study.reference, files.back(), worst.sample.reference_frame},
                  {study.encodes[worst.encode].source, files[worst.encode], worst.sample.frame}}},
                folder);
    const std::string heat = folder.read("2");
    if (std::ssize(heat) != int64_t{3} * study.reference.width * study.reference.height) {
        throw std::runtime_error("frame " + std::to_string(worst.sample.frame) + " was not found");
    }
    worst.detail = hottest(heat, study.reference, scaled(detail_width), scaled(detail_height));

    const std::string side = std::to_string(
        std::min(scaled(overview_side), std::max(study.reference.width, study.reference.height)));
    const std::string shrink = filter_text(
        "scale", {{"w", side}, {"h", side}, {"force_original_aspect_ratio", "decrease"}});
    const std::string crop = filter_text("crop", {{"x", std::to_string(worst.detail.x)},
                                                  {"y", std::to_string(worst.detail.y)},
                                                  {"w", std::to_string(worst.detail.width)},
                                                  {"h", std::to_string(worst.detail.height)}});
    Arguments command = ffmpeg_command("error");
    Arguments outputs;
    for (const std::string name : {"0", "1", "2"}) {
        command += {"-f", "rawvideo", "-pixel_format", "rgb24", "-video_size"};
        command += {study.reference.dimensions(), "-i", folder.url(name)};
        outputs += {"-map", name, "-vf", shrink + ",format=yuvj420p", "-c:v", "mjpeg", "-q:v", "4"};
        outputs += {"-f", "image2pipe", folder.url(name + ".jpg")};
        outputs += {"-map", name, "-vf", crop, "-c:v", "png", "-pred", "mixed"};
        outputs += {"-f", "image2pipe", folder.url(name + ".png")};
    }
    output_of(command += outputs);
    for (size_t kind = 0; kind < worst.details.size(); ++kind) {
        worst.overviews[kind] = folder.read(std::to_string(kind) + ".jpg");
        worst.details[kind] = folder.read(std::to_string(kind) + ".png");
    }
}

/// The encodes, then the reference.
std::vector<VideoFile> probe_sources(const Study& study) {
    std::vector<ProbeRequest> requests;
    const auto add = [&requests](const Source& source) {
        if (source.path.empty()) {
            throw std::runtime_error("a log does not name its video files, or they were pipes");
        }
        std::error_code missing;
        if (source.size > 0 &&
            std::cmp_not_equal(fs::file_size(source.path, missing), source.size)) {
            throw std::runtime_error("'" + source.path +
                                     "' has moved or changed since it was scored");
        }
        requests.push_back({source.path, Probe::timeline});
    };
    for (const Encode& encode : study.encodes) {
        add(encode.source);
    }
    add(study.reference);
    return probe(requests);
}

void keep_within_budget(WorstFrames& worst) {
    size_t bytes = 0;
    for (WorstFrame& frame : worst.frames) {
        for (size_t kind = 0; kind < frame.details.size(); ++kind) {
            bytes += frame.overviews[kind].size() + frame.details[kind].size();
        }
        if (bytes > most_picture_bytes) {
            frame.overviews = frame.details = {};
            worst.fault = "the last ones would make the file too large";
        }
    }
}

} // namespace

WorstFrames draw_worst_frames(const Study& study) {
    WorstFrames worst;
    const size_t each =
        std::clamp<size_t>(frames_at_full_size / study.encodes.size(), 1, most_frames_of_an_encode);
    for (size_t encode = 0; encode < study.encodes.size(); ++encode) {
        for (const Sample& sample : worst_apart(study.encodes[encode], each)) {
            worst.frames.push_back({encode, sample, {}, {}, {}});
        }
    }
    const auto count = static_cast<int>(worst.frames.size());
    const double scale = std::min(1.0, std::sqrt(static_cast<double>(frames_at_full_size) / count));
    try {
        const std::vector<VideoFile> files = probe_sources(study);
        const auto processors = static_cast<int>(std::thread::hardware_concurrency());
        ThreadPool(std::clamp(processors, 1, most_decoders)).for_each(count, [&](int index, int) {
            draw(worst.frames[index], study, files, scale);
        });
    } catch (const std::exception& failure) {
        if (interruption() != 0) {
            throw;
        }
        worst.fault = failure.what();
    }
    keep_within_budget(worst);
    return worst;
}

} // namespace s2vk
