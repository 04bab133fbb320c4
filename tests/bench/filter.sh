#!/usr/bin/env bash
# Pairs a second through ffmpeg, beside the rate of decoding both inputs alone.
# Usage: [ROUNDS=5] filter.sh software|vulkan DISTORTED REFERENCE [FILTER_OPTIONS...]
# The clips should take a few seconds to decode. The cases take turns, and the median counts.
set -euo pipefail

decoder=$1 distorted=$2 reference=$3
shift 3
[ $# -gt 0 ] || set -- sync=auto

device=() hardware=()
if [ "$decoder" = vulkan ]; then
    device=(-init_hw_device vulkan=vk -filter_hw_device vk)
    hardware=(-hwaccel vulkan -hwaccel_device vk -hwaccel_output_format vulkan)
fi

# Prints the time and the frames done, twenty times a second.
progress() {
    local key value frames
    ffmpeg -v error -nostdin -progress - -stats_period 0.05 "${device[@]}" \
        "${hardware[@]}" -i "$distorted" "${hardware[@]}" -i "$reference" -an "$@" -f null - |
        while IFS='=' read -r key value; do
            case $key=$value in
            frame=*) frames=$value ;;
            progress=continue) echo "${EPOCHREALTIME/,/.} $frames" ;;
            esac
        done
}

# Start-up varies by more than the filter costs, so this counts from half a second after frame 1.
rate() {
    progress "$@" | awk '
        $2 > 0 && !first { first = $1 }
        first && !start && $1 >= first + 0.5 { start = $1; skipped = $2 }
        END {
            if (!start || $1 < start + 0.5) { print "The clips are too short." > "/dev/stderr"; exit 1 }
            printf "%.1f\n", ($2 - skipped) / ($1 - start) }'
}

report() {
    xargs -n 1 <<<"$2" | sort -n | awk -v name="$1" '
        { rates[NR] = $1 }
        END { printf "%-24s %7.1f pairs/s (%.1f to %.1f)\n", name, rates[int((NR + 1) / 2)], rates[1], $1 }'
}

alone=
declare -A scoring
for ((round = 0; round < ${ROUNDS:-5}; round++)); do
    alone+=" $(rate -map 0:v -map 1:v)"
    for options; do
        scoring[$options]+=" $(rate -lavfi "[0:v][1:v]ssimulacra2_vk=$options")"
    done
done
report "$decoder decoding alone" "$alone"
for options; do
    report "$options" "${scoring[$options]}"
done
