#include "cli/support.hpp"

#include "logs/merge.hpp"
#include "report/settings.hpp"

namespace s2vk::test {

Record made_up_record(const std::string& origin, S2vkSegment segment, int64_t frames,
                      const std::function<double(int64_t)>& score) {
    Record run;
    run.origin = origin;
    run.settings = Json::parse(R"({"mode": "reference", "chroma": "bicubic", "sync": "auto",
        "offset": 0, "n_subsample": 1, "backend": "cpu", "device": "AVX2", "xyb": "cpu",
        "reference": {"width": 64, "height": 48, "model": "yuv", "depth": 8, "matrix": "bt709",
                      "range": "tv", "transfer": "bt709", "primaries": "bt709"}})");
    run.settings["distorted"] = Json::array({run.settings["reference"]});
    set_segment(run.settings, segment);
    for (int64_t frame = segment.first; frame < segment.first + frames; ++frame) {
        run.rows.push_back(
            {static_cast<double>(frame) / 24, {{{1, score(frame), 1, 2, 3}, frame, frame}}});
    }
    run.totals = {.inputs = {{}}, .fps = 0, .cut_short = false};
    return run;
}

void save(const Record& run, const std::string& path) {
    const S2vkLogSink sink{path.c_str(), S2VK_LOG_AUTO};
    write_log(run, {&sink, 1});
}

std::string make_clip(const std::string& path, int frames, const Arguments& options) {
    run_checked(ffmpeg(join({{"-f", "lavfi", "-i", "testsrc2=s=96x64:r=24000/1001", "-frames:v",
                              std::to_string(frames), "-c:v", "libx264", "-preset", "veryfast"},
                             options,
                             {"file:" + path}})));
    return path;
}

Outcome score_on_cpu(const Arguments& arguments, const RunOptions& options) {
    return run(ssimulacra2_vk(join({{"--backend", "cpu"}, arguments})), options);
}

} // namespace s2vk::test
