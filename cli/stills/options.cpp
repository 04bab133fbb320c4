#include "stills/options.hpp"

#include "base/processors.hpp"
#include "decode/input.hpp"

namespace s2vk {
namespace {

ColorOverrides color_overrides(const ScoreRequest& request, bool is_reference) {
    const TagOverrides tags = parse_overrides(request.overrides, is_reference);
    return {tags[S2_TRANSFER], tags[S2_PRIMARIES]};
}

} // namespace

S2vkFormat ColorOverrides::applied(S2vkFormat format) const {
    if (transfer >= 0 || primaries >= 0) {
        format.profile = nullptr;
    }
    format.transfer = transfer >= 0 ? transfer : format.transfer;
    format.primaries = primaries >= 0 ? primaries : format.primaries;
    return format;
}

StillOptions::StillOptions(const ScoreRequest& request)
    : engine(request.engine), align(request.align),
      pairing{.sync = request.sync, .subsample = request.subsample},
      color(color_overrides(request, /*is_reference=*/false)),
      reference_color(color_overrides(request, /*is_reference=*/true)) {
    engine.batch_size = 1;
    engine.device = request.devices.empty() ? "" : request.devices[0].c_str();
    engine.driver = request.driver.c_str();
    if (engine.threads == 0) {
        engine.threads = request.jobs > 0 ? request.jobs : processor_count();
    }
    // Each size costs a GPU more to prepare for than the CPU takes to score it.
    if (engine.backend == S2VK_BACKEND_AUTO && engine.xyb != S2VK_XYB_GPU &&
        request.devices.empty() && request.driver.empty()) {
        engine.backend = S2VK_BACKEND_CPU;
    }
}

} // namespace s2vk
