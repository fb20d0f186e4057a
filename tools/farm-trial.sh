#!/usr/bin/env bash
# Runs the recipe of docs/farm.md on local job slots, kills one shard as it renders, and compares the
# joined film with a whole render. Needs GNU Parallel and ffmpeg.
# usage: tools/farm-trial.sh build/footlight
set -euo pipefail

footlight=$(realpath "$1")
score=$(realpath "$(dirname "$0")/../scores/threshold/score.json")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Lossless, so that the two films must decode to the same frames.
render() {
    exec "$footlight" render "$score" --size 320x180 --duration 5 --crf 0 --quiet "$@"
}

# The first try at shard 2 is a slow one, and is killed once it has begun to write.
shard() {
    echo "$1" >>tries
    if [ "$1" != 2 ] || ! mkdir killed 2>/dev/null; then
        render --shard "$1/4" -o "shard-$1.mp4"
    fi
    render --shard 2/4 -o shard-2.mp4 --size 1920x1080 --preset placebo --no-proof &
    while kill -0 $! && ! compgen -G ".footlight-$!-*" >/dev/null; do sleep 0.01; done
    kill -KILL $!
    wait $!
}
export -f render shard
export footlight score PARALLEL_SHELL=bash

farm() {
    seq 4 | parallel --will-cite -j 2 --joblog farm.log --resume-failed --retries 3 shard {}
}

fail() {
    echo "farm-trial: $1" >&2
    cat farm.err >&2
    exit 1
}

farm 2>farm.err || fail "a shard failed for good"
farm 2>>farm.err || fail "the finished run cannot be resumed"
[ "$(sort tries | xargs)" = "1 2 2 3 4" ] || fail "expected only shard 2 to be tried twice"
"$footlight" join shard-*.mp4 -o joined.mp4 --quiet
(render -o whole.mp4) 2>>farm.err || fail "the whole film cannot be rendered"
for film in joined whole; do
    ffmpeg -v error -xerror -i $film.mp4 -map 0:v -map 0:a -f framemd5 $film.md5 -map 0:s $film.srt
done
for part in md5 srt proof; do
    diff -r joined.$part whole.$part >>farm.err || fail "the joined film differs in its $part"
done
echo "farm-trial: 4 shards, one killed and retried, joined into the same film"
