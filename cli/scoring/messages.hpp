#pragma once

#include <vector>

#include "scoring/console.hpp"

namespace s2vk {

/// Passes on those of one job's messages that tell the user something.
class JobMessages {
public:
    JobMessages(Console& console, bool starts_mid_file)
        : console_(console), in_lead_in_(starts_mid_file) {}

    void take(std::string_view line);

    /// After a seek into an open GOP, decoders complain of frames that are never scored. What is
    /// said before the first row is therefore shown only if the run fails.
    void end_lead_in();
    void show_held_back();

private:
    Console& console_;
    bool in_lead_in_;
    bool filter_failed_ = false;
    std::vector<std::string> held_back_;
};

} // namespace s2vk
