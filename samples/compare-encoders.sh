#!/bin/sh
# Compares x264, x265 and SVT-AV1 at four qualities each, on one clip or several. It leaves
# report.html and summary.json in the current folder, and the encodes and their logs in encodes/.
# Usage: compare-encoders.sh REFERENCE...
set -eu
: "${1:?Usage: compare-encoders.sh REFERENCE...}"

exec ssimulacra2-vk sweep --dir encodes --report report.html --summary summary.json \
    --encoder 'x264=-c:v libx264 -preset medium -crf {20,25,30,35}' \
    --encoder 'x265=-c:v libx265 -preset medium -crf {20,25,30,35}' \
    --encoder 'SVT-AV1=-c:v libsvtav1 -preset 8 -crf {26,36,46,56}' \
    -- "$@"
