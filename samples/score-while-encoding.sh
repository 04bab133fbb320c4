#!/bin/sh
# Encodes with x264 and scores the encode in the same run, through FFmpeg's loopback decoder.
# Usage: score-while-encoding.sh SOURCE OUTPUT.mp4 [CRF] >scores.json
set -eu
: "${2:?Usage: score-while-encoding.sh SOURCE OUTPUT.mp4 [CRF] >scores.json}"

# -dec 0:0 decodes stream 0 of output 0 as it is written, and offers the frames as [dec:0].
ffmpeg -hide_banner -nostdin -i "file:$1" \
    -map 0:v:0 -c:v libx264 -crf "${3:-23}" "file:$2" -dec 0:0 \
    -filter_complex '[dec:0][0:v:0]ssimulacra2_vk=log_path=-[scored]' -map '[scored]' -f null -
