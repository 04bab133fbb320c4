#pragma once

#include "logs/record.hpp"
#include "report/log.hpp"

namespace s2vk {

/// One run from the shards of a whole file, in any order. Throws, naming the frames and the logs,
/// for a gap, an overlap, a shard cut short, shards of different files or settings, or
/// neighbours that pair a frame differently.
Record merge_shards(std::vector<Record> shards);

/// Adds the run's changes and totals to a log that has its rows.
void finish_log(Log& log, const Record& run);

/// Into a log that is still empty.
void write_log(Log& log, const Record& run);

void write_log(const Record& run, std::span<const S2vkLogSink> sinks);

} // namespace s2vk
