#include "report/run_log.hpp"

#include <algorithm>

#include "report/settings.hpp"

namespace s2vk {
namespace {

S2vkLogSettings checked(const S2vkLogSettings& settings) {
    require(settings.distorted_count >= 1 && settings.distorted_count <= S2VK_MAX_DISTORTED,
            "a log takes 1 to 16 distorted inputs");
    require(settings.sinks != nullptr || settings.sink_count <= 0, "the log's sinks are null");
    require(static_cast<unsigned>(settings.chroma) <= S2VK_CHROMA_NEAREST,
            "the chroma setting is none of its values");
    return settings;
}

} // namespace

RunLog::RunLog(const S2vkLogSettings& settings)
    : options_(options_json(checked(settings))),
      log_(std::span(settings.sinks, std::max(settings.sink_count, 0)), settings.distorted_count) {
    log_.set_settings(options_);
}

void RunLog::describe(const S2vkSetup& setup) {
    Json described = setup_json(setup);
    if (log_.started()) {
        setup_changed_ = setup_changed_ || described != setup_;
    } else {
        Json settings = options_;
        settings.update(described);
        log_.set_settings(std::move(settings));
    }
    setup_ = std::move(described);
}

void RunLog::add(const Row& row) {
    if (std::exchange(setup_changed_, false)) {
        Json change = {{"frameNum", row.frame()}};
        change.update(setup_);
        log_.add_change(std::move(change));
    }
    log_.add(row);
}

} // namespace s2vk
