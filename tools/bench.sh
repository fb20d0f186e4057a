#!/usr/bin/env bash
# Times each score's render, with sound and proof, beside its floor: ffmpeg and libx264 encoding the
# same frames from a file, at the same settings. Then times the edit loop. All is in seconds of CPU.
# usage: [ROUNDS=3] tools/bench.sh build/footlight SCORE...
# The frames are kept in $TMPDIR meanwhile: 3 MB each at 1080p.
set -euo pipefail
export LC_ALL=C

footlight=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Prints a command's seconds of CPU, and leaves what it says in $work/log.
cpu() {
    local TIMEFORMAT='%3U %3S'
    { time "$@" >"$work/log" 2>&1; } 2>"$work/time" || { cat "$work/log" >&2 && return 1; }
    awk '{print $1 + $2}' "$work/time"
}

floor() {
    cpu ffmpeg -v error -y -i "$work/frames.y4m" -c:v libx264 -preset veryfast -crf 20 \
        -pix_fmt yuv420p "$work/floor.mp4"
}

# One line: frames, render, floor, their ratio, painting, MiB, still, check, draft. Odd and even
# rounds take the pair in opposite orders, so that a machine's drift cancels.
round() {
    local score=$1 render floor paint frames memory still check draft
    (($2 % 2)) || floor=$(floor)
    render=$(cpu "$footlight" render "$score" -o "$work/film.mp4" --quiet --stats)
    read -r frames paint memory < <(awk '$1 == "paint" {paint = $2}
        $2 == "frames" {print $1, paint, $(NF - 1)}' "$work/log")
    (($2 % 2 == 0)) || floor=$(floor)
    still=$(cpu "$footlight" still "$score" -o "$work/last.png" --frame $((frames - 1)))
    check=$(cpu "$footlight" check "$score")
    draft=$(cpu "$footlight" render "$score" -o "$work/draft.mp4" --draft --quiet)
    echo "$frames $render $floor $(awk "BEGIN {print $render / $floor}") $paint $memory" \
        "$still $check $draft"
}

# Of each column of the rounds.
medians() {
    for column in {1..9}; do
        cut -d ' ' -f "$column" "$work/rounds" | sort -g |
            awk '{all[NR] = $1} END {print (all[int((NR + 1) / 2)] + all[int(NR / 2) + 1]) / 2}'
    done
}

shopt -s inherit_errexit
printf '%-12s %6s %7s %7s %6s %7s %5s %6s %6s %6s\n' \
    film frames render floor ratio paint MiB still check draft
for score; do
    cpu "$footlight" render "$score" -o "$work/frames.y4m" --no-proof >/dev/null
    for ((i = 1; i <= ${ROUNDS:-3}; i++)); do
        round "$score" "$i"
    done >"$work/rounds"
    name=$(basename "${score%/score.json}" .json)
    mapfile -t figures < <(medians)
    printf '%-12s %6.0f %7.2f %7.2f %6.2f %7.2f %5.0f %6.2f %6.2f %6.2f\n' "$name" "${figures[@]}"
done
