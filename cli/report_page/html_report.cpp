#include "report_page/html_report.hpp"

#include <algorithm>

#include "analysis/summary.hpp"
#include "analysis/verdict.hpp"
#include "metric/heat_map.hpp"
#include "report_page/clip_data.hpp"
#include "report_page/page_text.hpp"

namespace s2vk {
namespace {

/// Each takes about 20 bytes.
constexpr size_t most_points_in_all_lines = 100'000;
/// Of all pictures, for each byte of the page: about as many as fill it with photographs.
constexpr double most_pixels_a_byte = 1.6;
/// For a clip's notes, and the text around its frames.
constexpr double viewer_text_bytes = 2000;

Json heat_scale_json() {
    Json scale = Json::array();
    for (int score = 100; scale.empty() || scale.back()["level"] < 1; score -= 10) {
        const double level = heat_map_level(score);
        scale.push_back({{"score", score}, {"level", level}, {"color", heat_map_color(level)}});
    }
    return scale;
}

} // namespace

Report html_report(std::span<const Study> clips, size_t most_bytes) {
    const Json summary = summarise(clips);
    Json data = {{"version", s2vk_version()},
                 {"verdict", verdict(clips, summary)},
                 {"heatScale", heat_scale_json()},
                 {"bdRates", summary.at("bd_rates")},
                 {"encoders", summary.at("groups")}};
    std::vector<std::vector<Offer>> offers;
    for (const Study& clip : clips) {
        const std::vector<Contest> contests = contests_to_show(clip);
        data["clips"].push_back(clip_json(clip, contests, most_points_in_all_lines / clips.size()));
        data["clips"].back()["verdict"] = verdict({&clip, 1}, summarise({&clip, 1}));
        offers.push_back(choose_frames(clip, contests));
    }

    Report report;
    const auto clip_count = static_cast<double>(clips.size());
    double room = static_cast<double>(most_bytes) - viewer_text_bytes * clip_count -
                  static_cast<double>(page_around(to_text(data)).size());
    for (size_t index = 0; index < clips.size(); ++index) {
        const Gallery gallery =
            draw_gallery(clips[index], offers[index],
                         {room / static_cast<double>(clips.size() - index),
                          most_pixels_a_byte * static_cast<double>(most_bytes) / clip_count});
        room -= static_cast<double>(gallery.bytes_in_page());
        data["clips"][index]["viewer"] = viewer_json(clips[index], gallery);
        for (const std::string& note : gallery.notes) {
            if (std::ranges::count(report.notes, note) == 0) {
                report.notes.push_back(note);
            }
        }
    }
    report.html = page_around(to_text(data));
    return report;
}

} // namespace s2vk
