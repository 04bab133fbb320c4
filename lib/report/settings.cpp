#include "report/settings.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "color/area.hpp"
#include "color/profile.hpp"
#include "color/tags.hpp"

namespace s2vk {
namespace {

/// "4:2:0" and its kin.
std::string subsampling_name(const S2vkFormat& format) {
    const std::string samples = std::to_string(4 >> format.log2_chroma_width);
    return "4:" + samples + ":" + (format.log2_chroma_height == 0 ? samples : "0");
}

/// The setup replaces auto with its outcome.
const char* mode_name(S2vkMode mode) {
    return mode == S2VK_MODE_FAST ? "fast" : "reference";
}

Json area_json(const S2vkArea& area) {
    return {{"left", area.left}, {"top", area.top}, {"width", area.width}, {"height", area.height}};
}

Json format_json(const S2vkFormat& format) {
    constexpr std::array models{"yuv", "rgb", "gray", "palette"};
    Json described = {{"width", format.width},
                      {"height", format.height},
                      {"model", models.at(format.model)},
                      {"depth", format.components[0].depth},
                      {"alpha", format.has_alpha != 0}};
    if (format.model == S2VK_MODEL_YUV) {
        described["subsampling"] = subsampling_name(format);
        described["siting"] = siting_name(format.siting);
        described["matrix"] = matrix_name(format.matrix);
    }
    described["range"] = range_name(format.range);
    const bool profiled = format.profile != nullptr;
    described["transfer"] = profiled ? "profile" : transfer_name(format.transfer);
    described["primaries"] = profiled ? "profile" : primaries_name(format.primaries);
    if (profiled) {
        described["profile"] = format.profile->name;
    }
    return described;
}

} // namespace

Json options_json(const S2vkLogSettings& settings) {
    constexpr std::array kernels{"bicubic", "bilinear", "nearest"};
    Json options = {{"mode", mode_name(settings.mode)},
                    {"chroma", kernels.at(settings.chroma)},
                    {"sync", settings.sync == nullptr ? "index" : settings.sync},
                    {"offset", settings.offset},
                    {"n_subsample", std::max(settings.subsample, 1)}};
    set_segment(options, settings.segment);
    return options;
}

Json setup_json(const S2vkSetup& setup) {
    Json distorted = Json::array();
    for (int input = 0; input < setup.inputs.distorted_count; ++input) {
        const S2vkFormat& format = setup.inputs.distorted[input];
        distorted.push_back(format_json(format));
        if (is_placed(format) && format.placement != whole_area(size_of(setup.inputs.reference))) {
            distorted.back()["placement"] = area_json(format.placement);
        }
    }
    Json described = {{"mode", mode_name(setup.mode)},
                      {"backend", setup.backend == S2VK_BACKEND_VULKAN ? "vulkan" : "cpu"},
                      {"device", setup.device == nullptr ? "" : setup.device},
                      {"xyb", setup.xyb == S2VK_XYB_GPU ? "gpu" : "cpu"},
                      {"reference", format_json(setup.inputs.reference)},
                      {"distorted", std::move(distorted)}};
    if (is_cut(setup.inputs)) {
        described["area"] = area_json(setup.area);
    }
    return described;
}

const char* sync_name(S2vkSync sync) {
    constexpr std::array names{"auto", "time", "pts", "index"};
    require(static_cast<size_t>(sync) < names.size(), "sync is none of its values");
    return names[sync];
}

void set_segment(Json& settings, const S2vkSegment& segment) {
    if (segment.first == 0 && segment.end <= 0) {
        settings.erase("segment");
    } else {
        settings["segment"] = {{"first", segment.first},
                               {"end", segment.end > 0 ? Json(segment.end) : Json()}};
    }
}

} // namespace s2vk
