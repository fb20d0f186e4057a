#!/bin/sh
# real-rigs.sh FOOTLIGHT RIGS: walks Esoteric Software's example rigs, which are not ours to ship,
# and holds them to the four default checks. RIGS is a folder of their Spine 4.2 exports.
set -eu

footlight=$1
rigs=$(cd "$2" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# score NAME RIG HEIGHT FIELDS: one actor, on a 15% slope that starts one height from it.
score() {
    cat >"$work/$1.json" <<END
{"footlight": 1, "duration": 12,
 "set": {"ground": [[$3, 0], [$(($3 * 3)), $(($3 * 3 / 10))]]},
 "cast": {"a": {"skeleton": "$rigs/$2.json", $4}},
 "invariants": [{"check": "foot-skate"}, {"check": "floor"}, {"check": "reach"}]}
END
}
out_and_back() {
    echo "\"feet\": \"step\", \"path\": [{\"x\": 0}, {\"t\": 6, \"x\": $(($1 * 3))}, {\"t\": 7}, {\"t\": 11, \"x\": $(($1 * 3 / 2))}]"
}
entry() { echo "{\"t\": $1, \"clip\": \"$2\", \"loop\": true, \"mix\": $3}"; }
locked="\"path\": \"clip\", \"timeline\": [$(entry 0 walk 0)]"
faded="\"path\": \"clip\", \"timeline\": [$(entry 0 idle 0), $(entry 1 walk 0.3), $(entry 3.3 run 0.3), $(entry 5.5 idle 0.4)]"

while read -r name rig height skin; do
    score "$name-step" "$rig" "$height" "\"skin\": \"$skin\", $(out_and_back "$height")"
    score "$name-lock" "$rig" "$height" "\"skin\": \"$skin\", $locked"
done <<END
pro spineboy/spineboy-pro 700 default
ess spineboy/spineboy-ess 700 default
goblin goblins/goblins-pro 350 goblin
girl mix-and-match/mix-and-match-pro 800 full-skins/girl
raptor raptor/raptor-pro 1000 default
END
score pro-fade spineboy/spineboy-pro 700 "$faded"
score ess-fade spineboy/spineboy-ess 700 "$faded"
"$footlight" check "$work" --strict >"$work/table" || { cat "$work/table"; exit 1; }
tail -n 1 "$work/table"

for rig in tank/tank-pro coin/coin-pro vine/vine-pro; do
    "$footlight" inspect "$rigs/$rig.json" | grep -q '"legs": \[\]' ||
        { echo "legs were guessed for $rig" >&2; exit 1; }
done
