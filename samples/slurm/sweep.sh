#!/bin/bash
# Runs an encoder study on a Slurm cluster: a job array of shards, then a job that compares them.
#
#   sweep.sh SHARDS CLIP... --encoder NAME=OPTIONS... [OPTIONS OF ssimulacra2-vk sweep]
#
# Every node must see the clips and the study's folder under the same paths, and have ssimulacra2-vk
# on the PATH that you submit with. The tables end up in sweep-results.txt.
set -euo pipefail

case ${1:-} in
--task) exec ssimulacra2-vk sweep --shard "$SLURM_ARRAY_TASK_ID/$2" "${@:3}" ;;
--gather) exec ssimulacra2-vk sweep "${@:2}" ;;
esac
: "${2:?Usage: $0 SHARDS CLIP... --encoder NAME=OPTIONS...}"
array=$(sbatch --parsable --array="1-$1" --cpus-per-task="${CPUS_PER_SHARD:-4}" \
    --output=sweep-shard-%a.txt "$0" --task "$@")
sbatch --dependency="afterok:${array%%;*}" --kill-on-invalid-dep=yes \
    --output=sweep-results.txt "$0" --gather "${@:2}"
