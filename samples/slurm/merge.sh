#!/bin/bash
# The job that submit.sh starts once every shard has succeeded.
#SBATCH --job-name=ssimulacra2-merge
set -euo pipefail

shards=$1
folder=$2
logs=()
for ((shard = 1; shard <= shards; shard++)); do
    logs+=("$folder/shard-$shard.jsonl")
done
exec ssimulacra2-vk merge --log "$folder/scores.json" --report "$folder/report.html" -- "${logs[@]}"
