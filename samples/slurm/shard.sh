#!/bin/bash
# One task of the array that submit.sh starts.
#SBATCH --job-name=ssimulacra2-shard
set -euo pipefail

shards=$1
folder=$2
shift 2
exec ssimulacra2-vk --shard "$SLURM_ARRAY_TASK_ID/$shards" \
    --log "$folder/shard-$SLURM_ARRAY_TASK_ID.jsonl" "$@"
