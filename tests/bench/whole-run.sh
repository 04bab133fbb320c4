#!/usr/bin/env bash
# Whole runs of the command: wall time with start-up, and the largest resident memory.
# Usage: [ROUNDS=3] [PEER=command] whole-run.sh REFERENCE DISTORTED TIMES [OPTION...]
# The clips are looped TIMES times. A peer gets the same two files, and takes turns with the command.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
files=("$work/reference.mp4" "$work/distorted.mp4")
ffmpeg -nostdin -v error -stream_loop $(($3 - 1)) -i "$1" -stream_loop $(($3 - 1)) -i "$2" \
    -map 0:v -c copy "${files[0]}" -map 1:v -c copy "${files[1]}"
frames=$(ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 "${files[0]}")

# measure NAME COMMAND...: adds a line of seconds and kilobytes to the file NAME.
measure() {
    command time -a -o "$work/$1" -f '%e %M' "${@:2}" >"$work/output" 2>&1 || {
        cat "$work/output" >&2
        exit 1
    }
}

report() {
    sort -n "$work/$1" | awk -v name="$1" -v frames="$frames" '
        { seconds[NR] = $1; if ($2 > most) most = $2 }
        END { median = seconds[int((NR + 1) / 2)]
              printf "%-15s %d frames in %.2f s (%.2f to %.2f), %.0f pairs/s, %.0f MB\n",
                     name, frames, median, seconds[1], $1, frames / median, most / 1000 }'
}

read -ra peer <<<"${PEER:-}"
for ((round = 0; round < ${ROUNDS:-3}; round++)); do
    measure ssimulacra2-vk ssimulacra2-vk "${files[@]}" "${@:4}"
    [ -z "${PEER:-}" ] || measure peer "${peer[@]}" "${files[@]}"
done
report ssimulacra2-vk
[ -z "${PEER:-}" ] || report peer
