#!/bin/sh
# Writes a lossless clip to try things on: a zoom into the Mandelbrot set, which has smooth
# gradients, fine detail and motion.
# Usage: make-demo-clip.sh OUTPUT.mkv [SIZE [FRAMES]]
set -eu
output=${1:?Usage: make-demo-clip.sh OUTPUT.mkv [SIZE [FRAMES]]}

echo "Making $output" >&2
ffmpeg -v error -nostdin -y -f lavfi \
    -i "mandelbrot=size=${2:-960x540}:rate=24:maxiter=256" \
    -vf gblur=sigma=0.7,scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,setparams=color_primaries=bt709:color_trc=bt709 \
    -frames:v "${3:-72}" -c:v ffv1 "file:$output"
