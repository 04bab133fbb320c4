#!/bin/sh
# Prints each frame's metadata as JSON, through FFmpeg's metadata filter. Any other filter's
# metadata comes along: here, that of signalstats.
# Usage: json-by-metadata.sh REFERENCE DISTORTED >frames.json
set -eu
: "${2:?Usage: json-by-metadata.sh REFERENCE DISTORTED >frames.json}"

ffmpeg -v error -nostdin -i "file:$2" -i "file:$1" \
    -lavfi '[0:v:0][1:v:0]ssimulacra2_vk,signalstats,metadata=mode=print:format=json:file=-' \
    -an -f null -
