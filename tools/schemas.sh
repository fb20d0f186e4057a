#!/bin/sh
# schemas.sh cut DIR    writes the schemas that are parts of score.schema.json to DIR
# schemas.sh check      validates every shipped file, and that those parts are fresh
set -eu
cd "$(dirname "$0")/.."

# Each stands alone, with the definitions that it reaches, so that no validator must find another.
cut_parts() {
    for part in actor set timeline rules; do
        jq -r --arg part "$part" '
            .definitions as $all
            | def named: [.. | objects | .["$ref"] | strings | ltrimstr("#/definitions/")];
              def reach: (. + ([$all[.[]]] | named) | unique) as $more
                  | if $more == . then . else $more | reach end;
            ({"$schema", title: "footlight \($part)",
              "$comment": "Cut from score.schema.json by `make schemas`."} + $all[$part]
             | tojson | rtrimstr("}")) + ",\n\"definitions\":{\n"
            + ($all[$part] | named | unique | reach | map("\(tojson):\($all[.] | tojson)") | join(",\n"))
            + "\n}}"' schemas/score.schema.json >"$1/$part.schema.json"
    done
}

# Debian's own, since another Python on the PATH may lack the module.
validate() {
    schema=schemas/$1.schema.json
    shift
    for file; do set -- "$@" -i "$file" && shift; done
    /usr/bin/jsonschema --error-format '{file_name}: {error.json_path}: {error.message:.300}
' "$@" "$schema"
}

# refuses SCHEMA FILE KEY: the file must fail once each KEY in it is misspelt.
refuses() {
    sed "s/\"$3\":/\"$3x\":/" "$2" >"$work/misspelt.json"
    if validate "$1" "$work/misspelt.json" 2>/dev/null; then
        echo "schemas: $1 accepts $2 with \"$3\" misspelt" >&2
        exit 1
    fi
}

check() {
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cut_parts "$work"
    for part in "$work"/*; do
        cmp "$part" "schemas/${part##*/}" || { echo "schemas: run \`make schemas\`" >&2 && exit 1; }
    done
    validate score scores/*/score.json starter/score.json tests/load/every-key/score.json
    validate actor actors/*/*.actor.json
    validate set scores/*/*.set.json starter/*.set.json
    validate timeline tests/load/every-key/timeline.json
    validate rules tests/load/every-key/rules.json
    validate proof proof/*/*.json
    refuses set starter/hill.set.json parallax
    refuses score starter/score.json gain
    refuses actor actors/marta/marta.actor.json rivet
    refuses actor actors/fox/fox.actor.json melt
    refuses proof proof/stroll/invariants.json per-frame
    echo "schemas: every shipped file is valid, and misspelt keys are not"
}

case ${1-} in
cut) cut_parts "$2" ;;
check) check ;;
*) echo "usage: $0 cut DIR | check" >&2 && exit 2 ;;
esac
