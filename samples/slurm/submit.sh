#!/bin/bash
# Scores encodes on a Slurm cluster: a job array of shards, then a job that merges their logs.
#
#   submit.sh SHARDS FOLDER REFERENCE DISTORTED... [OPTIONS OF ssimulacra2-vk]
#
# FOLDER gets scores.json, report.html, and the table in results.txt. Every node must see FOLDER and
# the videos under the same paths, and have ssimulacra2-vk on the PATH that you submit with.
# Choose a partition or GPUs with Slurm's own variables, such as SBATCH_PARTITION and SBATCH_GRES.
set -euo pipefail

if (($# < 4)); then
    echo "Usage: $0 SHARDS FOLDER REFERENCE DISTORTED... [OPTIONS]" >&2
    exit 2
fi
here=$(dirname "$(realpath "$0")")
shards=$1
folder=$2
shift 2
mkdir -p -- "$folder"
output=${folder//%/%%} # Slurm reads % in these names as a pattern

array=$(sbatch --parsable --array="1-$shards" --cpus-per-task="${CPUS_PER_SHARD:-4}" \
    --output="$output/shard-%a.txt" "$here/shard.sh" "$shards" "$folder" "$@")
sbatch --dependency="afterok:${array%%;*}" --kill-on-invalid-dep=yes \
    --output="$output/results.txt" "$here/merge.sh" "$shards" "$folder"
