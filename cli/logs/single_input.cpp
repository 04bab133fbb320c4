#include "logs/single_input.hpp"

namespace s2vk {

Record single_input(const Record& run, size_t input) {
    const auto keep_input = [input](Json& owner) {
        owner["distorted"] = Json::array({owner.at("distorted").at(input)});
    };
    Record single;
    single.settings = run.settings;
    keep_input(single.settings);
    keep_input(single.settings.at("files"));
    single.changes = run.changes;
    std::ranges::for_each(single.changes, keep_input);
    single.totals = run.totals;
    single.totals.inputs = {run.totals.inputs.at(input)};
    single.has_summary = run.has_summary;
    for (const Row& row : run.rows) {
        if (row.pairs[input].score.scored) {
            single.rows.push_back({row.time,
                                   {row.pairs[input]},
                                   {row.events.empty() ? PairEvents() : row.events[input]},
                                   {row.others_of(input)}});
        }
    }
    return single;
}

} // namespace s2vk
