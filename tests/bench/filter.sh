#!/usr/bin/env bash
# Pairs a second through ffmpeg, beside the rate of decoding both inputs alone.
# Usage: filter.sh software|vulkan DISTORTED REFERENCE [FILTER_OPTIONS...]
# The clips should take a few seconds to decode. Start-up, timed on one frame, is left out.
set -euo pipefail

decoder=$1 distorted=$2 reference=$3
shift 3
[ $# -gt 0 ] || set -- sync=auto

device=() hardware=()
if [ "$decoder" = vulkan ]; then
    device=(-init_hw_device vulkan=vk -filter_hw_device vk)
    hardware=(-hwaccel vulkan -hwaccel_device vk -hwaccel_output_format vulkan)
fi

# Prints the frames done and the seconds taken.
run() {
    local start=$EPOCHREALTIME frames
    frames=$(ffmpeg -v error -nostdin -progress - "${device[@]}" "${hardware[@]}" -i "$distorted" \
        "${hardware[@]}" -i "$reference" -an "$@" -f null - | sed -n 's/^frame=//p' | tail -n 1)
    echo "$frames $start $EPOCHREALTIME"
}

report() {
    local name=$1
    shift
    echo "$(run "$@" -frames:v 1) $(run "$@")" | awk -v name="$name" '{
        start_up = $3 - $2
        printf "%-32s %7.0f pairs/s, one pair in %.2f s\n", name, ($4 - 1) / ($6 - $5 - start_up), start_up }'
}

report "$decoder decoding alone" -map 0:v -map 1:v
for options; do
    report "$options" -lavfi "ssimulacra2_vk=$options"
done
