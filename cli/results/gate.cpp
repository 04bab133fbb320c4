#include "results/gate.hpp"

#include <cmath>
#include <format>

#include "analysis/summary.hpp"
#include "wording.hpp"

namespace s2vk {

void check_gate(const Json& summary, const std::string& pool, double least) {
    std::string causes;
    const auto add = [&causes](const std::string& cause) {
        causes += (causes.empty() ? "FAIL: " : "\nFAIL: ") + printable(cause);
    };
    if (summary["complete"] == false) {
        add("the scores are incomplete");
    }
    const Json& encodes = summary["encodes"];
    for (const Json& encode : encodes) {
        const bool has_one_clip = encodes.front()["clip"] == encodes.back()["clip"];
        const std::string name =
            encode.value("name", "") + (has_one_clip ? "" : " of " + encode.value("clip", ""));
        if (const size_t lacking = frames_lacking(encode); lacking > 0) {
            add(name + " lacks " + frame_count(lacking));
        }
        if (const double score = encode[pool]; std::isnan(score)) {
            add(std::format("{} has no {}, since a frame scores 0 or less", name, pool));
        } else if (score < least) {
            add(std::format("the {} of {} is {}, under {}", pool, name, score, least));
        }
    }
    if (!causes.empty()) {
        throw GateFailure(causes);
    }
}

} // namespace s2vk
