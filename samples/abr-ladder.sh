#!/bin/sh
# Encodes a streaming ladder into the current folder and scores every rung in one pass. Each rung is
# resampled to the source's size, as a player would, so the scores can be compared.
# Usage: abr-ladder.sh SOURCE [HEIGHT:KBPS...]
set -eu
source=${1:?Usage: abr-ladder.sh SOURCE [HEIGHT:KBPS...]}
shift
[ $# -gt 0 ] || set -- 1080:5000 720:2800 480:1200 360:700

for rung; do
    output=${rung%:*}p-${rung#*:}k.mp4
    echo "Encoding $output" >&2
    ffmpeg -v error -nostdin -y -i "file:$source" -map 0:v:0 -vf "scale=-2:${rung%:*}" \
        -c:v libx264 -b:v "${rung#*:}k" "$output"
    shift
    set -- "$@" "$output"
done

ssimulacra2-vk "$source" "$@" --log ladder.json
