# shellcheck shell=bash
# Bash completion for footlight. Commands and options come from the program's own help.

_footlight() {
    local program=${1/#\~/$HOME} word=$2 before=$3 choices=
    if ((COMP_CWORD == 1)); then
        choices="$("$program" --help | awk '/^  footlight / { print $2 }') --help --version"
    elif [[ $word == -* ]]; then
        choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | awk '/^  --/ { print $1 }')
    elif [[ $before == --atlas-alpha ]]; then
        choices="auto straight premultiplied"
    elif [[ $before == --preset ]]; then
        choices="ultrafast superfast veryfast faster fast medium slow slower veryslow placebo"
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _footlight footlight
