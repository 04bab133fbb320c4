#!/bin/sh
# Encodes a clip at four qualities each with x264 and SVT-AV1, scores all eight in one pass, and
# leaves the encodes, scores.json and report.html in the current folder.
# Usage: compare-encoders.sh REFERENCE
set -eu
reference=${1:?Usage: compare-encoders.sh REFERENCE}

encode() {
    output=$1
    shift
    echo "Encoding $output" >&2
    SVT_LOG=1 ffmpeg -v error -nostdin -y -i "file:$reference" -map 0:v:0 "$@" "$output"
}

set -- --group x264
for crf in 20 25 30 35; do
    encode "x264-crf$crf.mp4" -c:v libx264 -preset medium -crf "$crf"
    set -- "$@" "x264-crf$crf.mp4"
done
set -- "$@" --group SVT-AV1
for crf in 26 36 46 56; do
    encode "av1-crf$crf.mp4" -c:v libsvtav1 -preset 8 -crf "$crf"
    set -- "$@" "av1-crf$crf.mp4"
done

ssimulacra2-vk "$reference" "$@" --log scores.json --report report.html
