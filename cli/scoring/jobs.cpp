#include "scoring/jobs.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/processors.hpp"
#include "devices.hpp"

namespace s2vk {
namespace {

// A job costs about a second to start, and up to a GOP of decoding that is thrown away.
constexpr int64_t fewest_frames_worth_a_job = 1500;
constexpr int processors_per_job = 4;
constexpr int most_jobs_per_gpu = 4;

std::string option_of(const ScoreRequest& request, const std::string& key) {
    const auto found = request.other_options.find(key);
    return found == request.other_options.end() ? "" : found->second;
}

void require_timelines(std::span<const VideoFile> files) {
    for (const VideoFile& file : files) {
        if (!file.timeline_fault.empty()) {
            throw std::runtime_error("'" + file.name + "' " + file.timeline_fault +
                                     ", so it can be scored only in one pass");
        }
    }
}

struct Job {
    SegmentPlan plan; // empty for the whole files
    std::string device;
    int threads = 0;
};

Arguments job_command(const ScoreRequest& request, std::span<const VideoFile> files,
                      const Job& job) {
    FilterOptions options = job.plan.options;
    options.insert(request.overrides.begin(), request.overrides.end());
    options.insert(request.other_options.begin(), request.other_options.end());
    options.insert(
        {{"inputs", std::to_string(files.size() - 1)},
         {"sync", request.pairing.sync},
         {"offset", std::to_string(request.pairing.offset)},
         {"n_subsample", std::to_string(request.subsample)},
         {"n_threads", std::to_string(request.threads > 0 ? request.threads : job.threads)},
         {"log_path", "-"},
         {"log_fmt", "jsonl"}});

    Arguments command = ffmpeg_command(request.verbose ? "level+info" : "level+warning");
    const bool whole = job.plan.first_frames.empty();
    if (!whole || request.pairing.sync == "pts") {
        command += {"-copyts"};
    }
    if (request.vulkan_decoding) {
        command += {"-init_hw_device", "vulkan=vk" + (job.device.empty() ? "" : ":" + job.device),
                    "-filter_hw_device", "vk"};
    } else if (!job.device.empty()) {
        options["device"] = job.device;
    }
    std::string graph;
    for (size_t input = 0; input < files.size(); ++input) {
        if (request.vulkan_decoding) {
            command +=
                {"-hwaccel", "vulkan", "-hwaccel_device", "vk", "-hwaccel_output_format", "vulkan"};
        }
        command += {"-threads", std::to_string(job.threads)};
        command += files[input].input_arguments(whole ? 0 : job.plan.first_frames[input]);
        graph += "[" + std::to_string(input) + ":V:0]";
    }
    graph += filter_text("ssimulacra2_vk", options) + "[out]";
    return command += {"-filter_complex", graph,       "-map",        "[out]",
                       "-noautoscale",    "-fps_mode", "passthrough", "-enc_time_base",
                       "filter",          "-f",        "null",        "-"};
}

} // namespace

Spread choose_spread(const ScoreRequest& request, int64_t frames) {
    const bool chosen = request.jobs > 0;
    const int64_t most = chosen ? request.jobs
                                : std::min<int64_t>(processor_count() / processors_per_job,
                                                    frames / fewest_frames_worth_a_job);
    if (most <= 1 || option_of(request, "backend") == "cpu") {
        return {std::max(request.jobs, 1), request.devices};
    }
    Spread spread{.jobs = 1, .devices = request.devices};
    auto gpu_count = std::ssize(request.devices);
    if (gpu_count == 0) {
        std::vector<Device> gpus = list_devices(option_of(request, "driver"));
        std::erase_if(gpus, [](const Device& device) { return !device.is_real_gpu; });
        // Segments are equal, so a laptop's weaker GPU would hold the stronger one up.
        const auto like_first = [&gpus](const Device& gpu) { return gpu.name == gpus[0].name; };
        if (gpus.size() > 1 && (chosen || std::ranges::all_of(gpus, like_first))) {
            for (const Device& gpu : gpus) {
                spread.devices.push_back(std::to_string(gpu.index));
            }
        }
        gpu_count = spread.devices.empty() ? !gpus.empty() : std::ssize(spread.devices);
    }
    // Without a GPU, one process keeps every processor busy.
    spread.jobs = static_cast<int>(
        chosen ? most : std::clamp<int64_t>(gpu_count * most_jobs_per_gpu, 1, most));
    return spread;
}

Arguments job_environment(const Spread& spread, size_t file_count, size_t job) {
    if (spread.jobs == 1) {
        return {};
    }
    const size_t earlier_jobs_on_gpu = job / std::max<size_t>(spread.devices.size(), 1);
    return {"FFMPEG_VULKAN_DECODE_QUEUE=" + std::to_string(earlier_jobs_on_gpu * file_count)};
}

S2vkSegment shard_segment(const ScoreRequest& request, const VideoFile& reference) {
    return part_of({}, std::ssize(reference.times), request.shard.index, request.shard.count);
}

std::vector<Arguments> job_commands(const ScoreRequest& request, std::span<const VideoFile> files,
                                    const Spread& spread) {
    const auto device_of = [&spread](size_t job) {
        return spread.devices.empty() ? "" : spread.devices[job % spread.devices.size()];
    };
    if (spread.jobs == 1 && request.shard.count == 1) {
        return {job_command(request, files, {.plan = {}, .device = device_of(0), .threads = 0})};
    }
    require_timelines(files);
    const int64_t frames = std::ssize(files.back().times);
    if (frames < request.shard.count) {
        throw std::runtime_error("the reference's " + std::to_string(frames) +
                                 " frames are too few for " + std::to_string(request.shard.count) +
                                 " shards");
    }
    const S2vkSegment shard = shard_segment(request, files.back());
    const auto jobs =
        static_cast<int>(std::min<int64_t>(spread.jobs, frames / request.shard.count));
    std::vector<Arguments> commands;
    commands.reserve(jobs);
    for (int job = 0; job < jobs; ++job) {
        commands.push_back(job_command(
            request, files,
            {.plan = plan_segment(files, request.pairing, part_of(shard, frames, job, jobs)),
             .device = device_of(job),
             .threads = jobs == 1 ? 0 : std::max(processor_count() / jobs, 1)}));
    }
    return commands;
}

} // namespace s2vk
