#!/bin/sh
# Prints each frame's time and score in ffprobe's own JSON.
# Usage: json-by-ffprobe.sh REFERENCE DISTORTED >frames.json
set -eu
: "${2:?Usage: json-by-ffprobe.sh REFERENCE DISTORTED >frames.json}"

# The files go in as descriptors, so their names need no escaping inside the graph.
ffprobe -v error -f lavfi -i 'movie=/dev/fd/3[d];movie=/dev/fd/4[r];[d][r]ssimulacra2_vk' \
    -show_entries frame=pts_time:frame_tags=lavfi.ssimulacra2.score -of json 3<"$2" 4<"$1"
