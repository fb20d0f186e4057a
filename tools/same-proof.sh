#!/bin/sh
# same-proof.sh COMMITTED FRESH: succeeds if two folders of proof agree but for rounding.
# Maths libraries differ in their last digits, so numbers may differ by 0.002 plus a thousandth.
# Which frame is "worst" among near ties may then differ too, and is not compared.
set -eu

files() { (cd "$1" && find . -type f | sort); }
stale() {
    echo "$1 is stale; run \`make proof\` and commit the result" >&2
    exit 1
}

[ "$(files "$1")" = "$(files "$2")" ] || stale "$1"
files "$1" | while read -r file; do
    awk -v fresh="$2/$file" '
        function size(x) { return x < 0 ? -x : x }
        function differ(why) { print FILENAME ":" FNR ": " why; failed = 1; exit 1 }
        {
            if ((getline other < fresh) <= 0) differ("the fresh file ends here")
            if ($0 ~ /"worst": [{]/) worst = 1
            else if (worst && $0 ~ /[}]/) worst = 0
            else if (worst) next
            if ($0 == other) next
            a = $0; b = other; number = "-?[0-9][0-9.]*(e[-+]?[0-9]+)?,?$"
            if (!match(a, number)) differ("is now" other)
            x = substr(a, RSTART) + 0; a = substr(a, 1, RSTART - 1)
            if (!match(b, number)) differ("is now" other)
            y = substr(b, RSTART) + 0; b = substr(b, 1, RSTART - 1)
            if (a != b || size(x - y) > 0.002 + 0.001 * size(x)) differ("is now" other)
        }
        END { if (!failed && (getline other < fresh) > 0) differ("the fresh file is longer") }
    ' "$1/$file" >&2 || stale "$1/${file#./}"
done
echo "$1 is fresh"
