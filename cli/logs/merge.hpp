#pragma once

#include "logs/record.hpp"
#include "report/log.hpp"

namespace s2vk {

/// One run from the shards of a whole file, in any order. Throws, naming the frames and the logs,
/// for a gap, an overlap, a shard cut short, or shards of different files or settings.
Record merge_shards(std::vector<Record> shards);

/// One run from consecutive segments, unchecked.
Record concatenate(std::vector<Record> segments);

/// Adds the run's changes and totals to a log that has its rows.
void finish_log(Log& log, const Record& run);

void write_log(const Record& run, std::span<const S2vkLogSink> sinks);

} // namespace s2vk
