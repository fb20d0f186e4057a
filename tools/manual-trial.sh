#!/usr/bin/env bash
# Installs footlight in a scratch folder, and uses it there as the manual says.
#
# On each page, an indented block with a line that starts with "footlight" is run. A fenced block
# with a file's name after its language is saved: the first of a name before the page's commands,
# and any other where it stands. Every whole score must also pass `check --strict` and the schema.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
pages=(README.md docs/*.md)

fail() {
    echo "manual: $*" >&2
    exit 1
}

anchors_of() {
    sed -n 's/^##* //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd '[:alnum:]\n-'
}

follow_links() {
    local page link file
    for page in "${pages[@]}"; do
        [[ $page == README.md ]] || grep -qF "($page)" README.md || fail "the README omits $page"
        while read -r link; do
            file=$(dirname "$page")/${link%%#*}
            [[ $link != \#* ]] || file=$page
            [[ -e $file ]] || fail "$page: $link does not exist"
            [[ $link != *\#* ]] || grep -qx -- "${link#*#}" <<<"$(anchors_of "$file")" ||
                fail "$page: $link names no heading"
        done < <(grep -o '\]([^) ]*)' "$page" | sed 's/^](//; s/)$//; /^https*:/d')
    done
}

# Left out are a synopsis, and what needs other hosts or a plug-in that is not ours.
script_of() {
    awk '
        function end_block() {
            if (block ~ /(^|\n)footlight/ && block !~ /ARGS\.\.\.|--sshlogin|arm_wave/)
                rest = rest block
            block = ""
        }
        function save(file) { return "cat >" file " <<\"END\"\n" text "END\n" }
        fenced && /^```/ {
            fenced = 0
            if (name && !saved[name]++) first = first save(name)
            if (name) rest = rest save(name)
            if (text ~ /"footlight"/ && text ~ /"cast"/)
                rest = rest save("whole.json") "prove whole.json\n"
            next
        }
        fenced { text = text $0 "\n"; next }
        /^```/ { fenced = 1; name = $2; text = ""; next }
        /^    / { block = block substr($0, 5) "\n"; next }
        { end_block() }
        END { end_block(); printf "%s%s", first, rest }' "$1"
}

# Frames are small and recordings short, so that this is quick.
footlight() {
    case $1 in
    render | still | sheet) command footlight "$@" --size 128x72 ;;
    record) command footlight record --duration 0.5 "${@:2}" ;;
    *) command footlight "$@" ;;
    esac
}

prove() {
    footlight check "$1" --strict
    /usr/bin/jsonschema -i "$1" "$data/schemas/score.schema.json"
}

# The reader's own files, which the manual names and does not show.
lay_props() {
    local part
    cp "$data"/actors/walker/*.png "$data/actors/walker/walker.atlas" .
    sed 's/"carry"/"walk"/' "$data/actors/walker/walker.json" >hero.json
    mkdir rigs && cp hero.json rigs
    echo '[]' >rules.json
    echo '{"footlight": 1, "duration": 1, "cast": {"marta": {"actor": "stock:marta"}}}' >score.json
    cp "$checkout/scores/puppetry/take.jsonl" wave.jsonl
    cp -r "$prefix/share/doc/footlight/examples" .
    for part in torso head upper-arm forearm hand thigh shin foot hat; do
        cp "$checkout/scores/moods/bell.png" $part.png
    done
    printf 'part %s pivot=0,8\n  shape #8a5a38 oval 0,8 5,4\n' side back >bird.parts
    [[ $1 != *turnaround* ]] || footlight-paint bird.parts -o bird.atlas
}

run_pages() {
    local page folder
    for page in "${pages[@]}"; do
        folder=$work/pages/${page##*/}
        mkdir -p "$folder"
        script_of "$page" >"$folder.sh"
        [[ -s $folder.sh ]] || continue
        echo "manual: $page (at $SECONDS s)"
        (cd "$folder" && lay_props "$page" && bash -exo pipefail "$folder.sh") >"$folder.log" 2>&1 ||
            { tail -n 20 "$folder.log" >&2 && fail "a command in $page failed"; }
    done
}

completes() {
    local expected=$1 COMP_WORDS=(footlight "${@:2}") COMP_CWORD=$(($# - 1)) COMPREPLY
    _footlight footlight "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
    [[ ${COMPREPLY[*]} == "$expected" ]] || fail "\"${*:2}\" completes to \"${COMPREPLY[*]}\""
}

try_the_rest() {
    local text
    text=$(man --warnings -l "$prefix/share/man/man1/footlight.1" 2>"$work/man.log")
    [[ $text == *--baseline* && ! -s $work/man.log ]] || fail "man page: $(cat "$work/man.log")"
    # shellcheck source=/dev/null
    . "$prefix/share/bash-completion/completions/footlight"
    completes "inspect init" in
    completes "--junit" check --ju
    # Proof of kinds that no film has: bare clips, and an input that cannot be read.
    echo '{' >"$work/broken.json"
    footlight check stock:dog "$work/broken.json" --json >"$work/mixed.json" 2>/dev/null || [[ $? == 2 ]]
    footlight check stock:walker --proof "$work/bare" >/dev/null
    /usr/bin/jsonschema -i "$work/mixed.json" -i "$work/bare/geometry.json" "$data/schemas/proof.schema.json"
}

follow_links
prefix=$work/prefix
data=$prefix/share/footlight
"${MAKE:-make}" --no-print-directory install PREFIX="$prefix"
export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$prefix/lib/pkgconfig data
export -f footlight prove
unset FOOTLIGHT_DATA
run_pages
try_the_rest

mv "$prefix" "$work/moved here"
"$work/moved here/bin/footlight" inspect stock:owl >/dev/null
"${MAKE:-make}" --no-print-directory uninstall DESTDIR="$work" PREFIX="/moved here"
left=$(find "$work/moved here" ! -type d)
[[ -z $left ]] || fail "uninstall left $left"
echo "manual: its commands ran and its links resolve, in $SECONDS s"
