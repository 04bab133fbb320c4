#include <chrono>
#include <deque>
#include <format>

#include "bench/bench.hpp"
#include "engine/session.hpp"
#include "vulkan/device_frame.hpp"

namespace s2vk::bench {
namespace {

using test::DeviceFrame;
using test::Session;

/// Where the pictures are when they are submitted.
enum class Place { lent, host, device };

struct Run {
    S2vkInputs inputs;
    Place place = Place::lent;
    S2vkBackend backend = S2VK_BACKEND_VULKAN;
    S2vkMode mode = S2VK_MODE_REFERENCE;
    S2vkXyb xyb = S2VK_XYB_AUTO;
    int threads = 0;
    size_t device_memory = 0;
};

double seconds_since(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Several submissions' worth of pictures, so that no cache holds them all.
struct Pictures {
    void add(Session& session, const Run& run) {
        S2vkSubmission& submission = submissions.emplace_back();
        for (int input = 0; input <= run.inputs.distorted_count; ++input) {
            const S2vkFormat& format = input == 0 ? run.inputs.reference : run.inputs.distorted[0];
            const PictureLayout layout(format);
            const S2vkBuffer buffer = run.place == Place::lent
                                          ? session.lend(input - 1)
                                          : layout.view(memory.emplace_back(layout.bytes).data());
            if (submissions.size() == 1) {
                fill(format, buffer, input);
                originals.push_back(buffer.picture);
            } else {
                layout.copy(originals[input], static_cast<std::byte*>(buffer.planes[0]));
            }
            (input == 0 ? submission.reference : submission.distorted[input - 1]) =
                run.place == Place::device
                    ? frames.emplace_back(device(), format, buffer.picture, multi_plane(layout))
                          .picture()
                    : buffer.picture;
        }
    }

    static vk::Format multi_plane(const PictureLayout& layout) {
        return layout.planes.size() == 2 ? vk::Format::eG8B8R82Plane420Unorm
                                         : vk::Format::eG8B8R83Plane420Unorm;
    }

    std::deque<std::vector<std::byte>> memory;
    std::deque<DeviceFrame> frames;
    std::vector<S2vkPicture> originals;
    std::vector<S2vkSubmission> submissions;
};

/// From an empty queue to an empty queue.
double submissions_per_second(Session& session, const Pictures& pictures, double duration,
                              double& score) {
    const auto start = std::chrono::steady_clock::now();
    size_t count = 0;
    // A full round touches every buffer, which matters when it is the warm-up.
    const auto round = static_cast<size_t>(session.setup().capacity);
    for (; count < round || seconds_since(start) < duration; ++count) {
        while (!session.submit(pictures.submissions[count % pictures.submissions.size()])) {
            session.receive();
        }
    }
    for (const S2vkResult& result : session.drain()) {
        score = result.scores[0].score;
    }
    return static_cast<double>(count) / seconds_since(start);
}

std::string time_run(Run run) {
    S2vkSettings settings = s2vk_default_settings();
    settings.backend = run.backend;
    settings.mode = run.mode;
    settings.xyb = run.xyb;
    settings.threads = run.threads;
    settings.device_memory = run.device_memory;
    const bool on_gpu = run.backend == S2VK_BACKEND_VULKAN;
    settings.borrowed_device = on_gpu ? &device().lend() : nullptr;
    run.inputs.on_device = static_cast<int>(run.place == Place::device);

    Pictures pictures;
    Session session(settings, run.inputs);
    for (int i = 0; i < 8; ++i) {
        pictures.add(session, run);
    }
    double score = 0;
    submissions_per_second(session, pictures, 0.15, score);
    const double rate = submissions_per_second(session, pictures, 0.6, score);
    const double pairs = rate * run.inputs.distorted_count;

    std::string report =
        std::format("{:8.1f} pairs/s {:9.1f} us  score {:10.6f}", pairs, 1e6 / pairs, score);
    if (on_gpu) {
        report +=
            std::format("  {:4.0f} MB", static_cast<double>(session.setup().device_bytes) / 1e6);
    }
    if (on_gpu && run.place != Place::device && session.setup().xyb == S2VK_XYB_GPU) {
        const size_t bytes =
            PictureLayout(run.inputs.reference).bytes +
            PictureLayout(run.inputs.distorted[0]).bytes * run.inputs.distorted_count;
        report += std::format("  {:3.0f}% of upload",
                              100 * rate * static_cast<double>(bytes) / peaks().upload_bytes);
    }
    return report;
}

/// Everything that scoring one pair takes, on a device of its own.
std::string time_start_up(const S2vkInputs& inputs) {
    const auto start = std::chrono::steady_clock::now();
    {
        Session session(s2vk_default_settings(), inputs);
        session.score(
            test::submission_of(session.lend(S2VK_REFERENCE).picture, session.lend(0).picture));
    }
    return std::format("{:.3f} s", seconds_since(start));
}

S2vkInputs same(S2vkLayout layout, Size size) {
    const S2vkFormat format = s2vk_default_format(layout, size.width, size.height);
    return pair_of(format, format);
}

/// One of each family of formats, scored at 1080p.
std::vector<std::pair<std::string, S2vkInputs>> format_families() {
    constexpr Size size{1920, 1080};
    const auto changed = [&](S2vkLayout layout, auto change) {
        S2vkFormat format = s2vk_default_format(layout, size.width, size.height);
        change(format);
        return pair_of(format, format);
    };
    const auto hdr = [&](int transfer) {
        return changed(S2VK_LAYOUT_YUV420P10, [=](S2vkFormat& format) {
            format.matrix = format.primaries = 9; // BT.2020
            format.transfer = transfer;
        });
    };
    const auto scaled_from = [&](Size source) {
        return pair_of(same(S2VK_LAYOUT_YUV420P, size).reference,
                       same(S2VK_LAYOUT_YUV420P, source).reference);
    };
    const auto one_plane = [&](S2vkColorModel model) {
        return changed(S2VK_LAYOUT_YUV444P, [=](S2vkFormat& format) { format.model = model; });
    };
    return {
        {"yuv420p", same(S2VK_LAYOUT_YUV420P, size)},
        {"nv12", same(S2VK_LAYOUT_NV12, size)},
        {"p010", same(S2VK_LAYOUT_P010, size)},
        {"yuv422p10",
         changed(S2VK_LAYOUT_YUV420P10, [](S2vkFormat& format) { format.log2_chroma_height = 0; })},
        {"yuv444p", same(S2VK_LAYOUT_YUV444P, size)},
        {"gray", one_plane(S2VK_MODEL_GRAY)},
        {"pal8", one_plane(S2VK_MODEL_PALETTE)},
        {"rgb24", same(S2VK_LAYOUT_RGB24, size)},
        {"rgb48", same(S2VK_LAYOUT_RGB48, size)},
        {"rgba", same(S2VK_LAYOUT_RGBA, size)},
        {"gbrpf32", changed(S2VK_LAYOUT_RGB24,
                            [](S2vkFormat& format) {
                                format.is_float = 1;
                                for (int c = 0; c < 3; ++c) {
                                    format.components[c] = {c, 4, 0, 0, 32};
                                }
                            })},
        {"pq", hdr(16)},
        {"hlg", hdr(18)},
        {"from-480p", scaled_from({854, 480})},
        {"from-4k", scaled_from({3840, 2160})},
    };
}

} // namespace

void add_throughput_cases(std::vector<Case>& cases) {
    const auto add = [&](const std::string& name, const Run& run) {
        cases.push_back({name, [run] { return time_run(run); }});
    };
    constexpr auto cpu = S2VK_BACKEND_CPU;
    constexpr auto vulkan = S2VK_BACKEND_VULKAN;
    for (const Size size :
         {Size{576, 324}, {1280, 720}, {1920, 1080}, {2560, 1440}, {3840, 2160}}) {
        for (const S2vkMode mode : {S2VK_MODE_REFERENCE, S2VK_MODE_FAST}) {
            const std::string name = name_of(mode, size);
            const S2vkInputs inputs = same(S2VK_LAYOUT_YUV420P, size);
            add("lent/" + name, {inputs, Place::lent, vulkan, mode});
            add("host/" + name, {inputs, Place::host, vulkan, mode});
            add("device/" + name, {same(S2VK_LAYOUT_NV12, size), Place::device, vulkan, mode});
            add("xyb-cpu/" + name, {inputs, Place::lent, vulkan, mode, S2VK_XYB_CPU});
            add("512mb/" + name,
                {inputs, Place::lent, vulkan, mode, S2VK_XYB_AUTO, 0, 512'000'000});
            add("one-core/" + name, {inputs, Place::host, cpu, mode, S2VK_XYB_AUTO, 1});
            add("all-cores/" + name, {inputs, Place::host, cpu, mode});
        }
    }
    for (const auto& [name, inputs] : format_families()) {
        add("formats/vulkan/" + name, {inputs});
        add("formats/one-core/" + name,
            {inputs, Place::host, cpu, S2VK_MODE_REFERENCE, S2VK_XYB_AUTO, 1});
    }
    S2vkInputs four = same(S2VK_LAYOUT_YUV420P, {1920, 1080});
    cases.push_back({"start-up", [four] { return time_start_up(four); }});
    four.distorted_count = 4;
    std::fill_n(four.distorted, 4, four.reference);
    add("four-inputs/vulkan", {four});
    add("four-inputs/one-core", {four, Place::host, cpu, S2VK_MODE_REFERENCE, S2VK_XYB_AUTO, 1});
}

} // namespace s2vk::bench
