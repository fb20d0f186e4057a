#!/usr/bin/env bash
# Compares footlight with what real Second Life plug-ins and python-llsd produce.
# usage: tools/real-takes.sh BUILD FOLDER, where FOLDER holds llsd-cases.jsonl and takes/
set -euo pipefail
build=$(realpath "$1") folder=$(realpath "$2")
mime=$(realpath "$(dirname "$0")/../actors/mime/mime.actor.json")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$build/tests/puppetry/test_llsd" "$folder/llsd-cases.jsonl"

for raw in "$folder"/takes/*.leap; do
    "$build/footlight" record --quiet -o "$scratch/take.jsonl" -- cat "$raw"
    cmp <(jq -cS .message "$scratch/take.jsonl") <(jq -cS .message "${raw%.leap}.jsonl")
    echo "$(basename "$raw"): the same $(wc -l <"$scratch/take.jsonl") messages"
done

# From the side too, where arms that are held out point at the viewer.
for take in "$folder"/takes/*.jsonl "$folder"/takes/*.log; do
    jq -n --arg mime "$mime" --arg take "$take" '{footlight: 1, duration: 12, fps: 60,
        cast: {front: {actor: $mime, take: {file: $take}},
               side: {actor: $mime, take: {file: $take, view: "side", loop: true}}},
        invariants: [{check: "joint-jump", max: "4%"}]}' >"$scratch/score.json"
    "$build/footlight" check "$scratch/score.json" >"$scratch/log" 2>&1 ||
        { cat "$scratch/log"; exit 1; }
    echo "$(basename "$take"): $(tail -n 1 "$scratch/log")"
done
