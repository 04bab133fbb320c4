#pragma once

#include "report/json.hpp"
#include "ssimulacra2_vk_session.h"

/// The two halves of a log's "settings".
namespace s2vk {

/// What was asked for, which holds for the whole run.
Json options_json(const S2vkLogSettings& settings);

/// The mode, the back end and how each input is read, which can change mid-stream.
Json setup_json(const S2vkSetup& setup);

/// A segment that is the whole file is left out.
void set_segment(Json& settings, const S2vkSegment& segment);

const char* sync_name(S2vkSync sync);

} // namespace s2vk
