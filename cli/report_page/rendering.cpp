#include "report_page/rendering.hpp"

#include <numeric>

#include "base/integer.hpp"
#include "color/area.hpp"
#include "color/settle.hpp"
#include "report_page/display.hpp"
#include "workload/workload.hpp"

namespace s2vk {
namespace {

/// The log may come from another back end.
constexpr double score_tolerance = 0.001;

S2vkSettings settings_of(const Study& study) {
    S2vkSettings settings = s2vk_default_settings();
    settings.backend = S2VK_BACKEND_CPU;
    settings.threads = 1;
    settings.heat_map = 1;
    settings.mode = study.options.at("mode") == "fast" ? S2VK_MODE_FAST : S2VK_MODE_REFERENCE;
    const std::string& chroma = study.options.at("chroma");
    settings.chroma = chroma == "nearest"    ? S2VK_CHROMA_NEAREST
                      : chroma == "bilinear" ? S2VK_CHROMA_BILINEAR
                                             : S2VK_CHROMA_BICUBIC;
    return settings;
}

/// `area` is what the run's other inputs left to be scored. An absent input stands for them.
S2vkInputs inputs_of(const S2vkFormat& reference, const S2vkFormat& distorted,
                     const S2vkArea& placement, const S2vkArea& area) {
    S2vkInputs inputs{};
    inputs.reference = inputs.distorted[1] = reference;
    inputs.distorted[0] = distorted;
    inputs.distorted[0].placement =
        placement != S2vkArea{} ? placement : whole_area(size_of(reference));
    inputs.distorted[1].placement = area;
    inputs.distorted_count = area != S2vkArea{} ? 2 : 1;
    return inputs;
}

/// Draws the first distorted input.
Rendering render(const Study& study, const S2vkInputs& inputs, const Picture& picture,
                 const S2vkArea& window) {
    const S2vkInputs settled = settle(inputs, [](S2vkSeverity, const std::string&) {});
    const Workload workload = make_workload(settled, settings_of(study));
    const S2vkArea area = intersection(workload.area, window);
    if (area.width <= 0 || area.height <= 0) {
        throw std::runtime_error("it lies outside the part of the frame that fits the report");
    }
    const Bitmap bitmap = display(
        workload.conversions[1], picture.view,
        {area.left - workload.area.left, area.top - workload.area.top, area.width, area.height},
        settled.reference.transfer);
    return {area, webp_file(bitmap, whole_area(bitmap.size), Fidelity::lossless),
            bitmap.channels == 4};
}

/// The middle of the heat map's brightest square.
Spot hottest_spot(const Bitmap& heat_map) {
    constexpr int side = 32;
    const auto [width, height] = heat_map.size;
    const int columns = divide_up(width, side);
    std::vector<int> sums(static_cast<size_t>(columns) * divide_up(height, side));
    const uint8_t* pixel = heat_map.bytes.data();
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x, pixel += 3) {
            sums[y / side * columns + x / side] += std::accumulate(pixel, pixel + 3, 0);
        }
    }
    const auto square = static_cast<int>(std::ranges::max_element(sums) - sums.begin());
    return {std::min(square % columns * side + side / 2, width - 1),
            std::min(square / columns * side + side / 2, height - 1)};
}

/// Draws the heat map, and gives the score.
double rescore(const Study& study, const S2vkInputs& inputs, const Picture& picture,
               const Picture& reference, Bitmap& heat_map) {
    heat_map.size = size_of(reference.format);
    heat_map.bytes.resize(static_cast<size_t>(heat_map.stride()) * heat_map.size.height);
    Context engine(settings_of(study));
    engine.configure(inputs);
    engine.submit({.reference = reference.view,
                   .distorted = {picture.view},
                   .tag = 0,
                   .heat_map = heat_map.bytes.data(),
                   .heat_map_stride = heat_map.stride()});
    S2vkResult result{};
    engine.receive(/*wait=*/true, result);
    return result.scores[0].score;
}

} // namespace

Rendering render_reference(const Study& study, const Picture& reference, const S2vkArea& window) {
    return render(study, inputs_of(reference.format, reference.format, {}, {}), reference, window);
}

std::optional<Rendering> render_encode(const Study& study, const Encode& encode,
                                       const Sample& sample, const Picture& picture,
                                       const Picture* reference, const S2vkArea& window) {
    S2vkFormat stand_in = picture.format;
    stand_in.width = study.reference.width;
    stand_in.height = study.reference.height;
    const S2vkFormat& format = reference != nullptr ? reference->format : stand_in;
    const S2vkInputs logged =
        inputs_of(format, picture.format, encode.source.placement, encode.area);
    if (reference == nullptr) {
        return render(study, logged, picture, window);
    }
    // The log's placement is that of its last frame, and earlier ones may have had none.
    for (const S2vkInputs& inputs : {logged, inputs_of(format, picture.format, {}, {})}) {
        if (Bitmap heat_map; std::abs(rescore(study, inputs, picture, *reference, heat_map) -
                                      sample.score) <= score_tolerance) {
            Rendering rendering = render(study, inputs, picture, window);
            rendering.heat_map = webp_file(heat_map, rendering.area, Fidelity::lossy);
            rendering.hottest = hottest_spot(heat_map);
            return rendering;
        }
        if (!is_cut(inputs)) {
            break;
        }
    }
    return std::nullopt;
}

} // namespace s2vk
