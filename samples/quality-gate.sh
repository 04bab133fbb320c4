#!/bin/sh
# Fails a pipeline when an encode is too poor or lacks frames. Needs jq.
# The statistic is any of the log's pooled ones; p5 lets the worst 5% of frames fall short.
# Usage: quality-gate.sh REFERENCE DISTORTED THRESHOLD [STATISTIC]
# Exit status: 0 passed, 1 failed, 2 could not be scored.
set -eu
: "${3:?Usage: quality-gate.sh REFERENCE DISTORTED THRESHOLD [STATISTIC]}"
log=$(mktemp)
trap 'rm -f "$log"' EXIT

ffmpeg -v error -nostdin -i "file:$2" -i "file:$1" \
    -lavfi '[0:v:0][1:v:0]ssimulacra2_vk=log_path=-' -an -f null - >"$log" || exit 2

verdict=$(jq --raw-output --arg threshold "$3" --arg statistic "${4:-p5}" '
    (.pooled_metrics.ssimulacra2[$statistic] // error("the log has no \($statistic)")) as $score
    | (.unpaired.reference + .unpaired.distorted) as $unpaired
    | if $unpaired > 0 then "FAIL: \($unpaired) frames have no counterpart"
      elif $score < ($threshold | tonumber) then "FAIL: \($statistic) \($score) is under \($threshold)"
      else "PASS: \($statistic) \($score) reaches \($threshold)" end' "$log") || exit 2
echo "$verdict"
[ "${verdict%%:*}" = PASS ]
