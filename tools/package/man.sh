#!/bin/sh
# man.sh PROGRAM: prints footlight(1), with its commands and options taken from the program's help.
set -eu
footlight=$1

cat <<END
.TH FOOTLIGHT 1 "" "$("$footlight" --version)"
.SH NAME
footlight \\- bake 2D skeletal animation to video, with proof
.SH SYNOPSIS
.B footlight
.I COMMAND
.RI [ options ]
.SH DESCRIPTION
footlight renders a JSON score, or a Spine export, with no display and no GPU.
It writes proof that bones kept their length, feet did not skate and nothing sank through the floor.
.PP
INPUT is a score, a bare skeleton or actor file, or a stock actor such as
.BR stock:marta .
Results go to standard output; progress, notes and warnings go to standard error.
.SH COMMANDS
END

for command in $("$footlight" --help | awk '/^  footlight / { print $2 }'); do
    # An option's name and value fill the first 21 columns.
    "$footlight" "$command" --help | awk '
        function plain(text) { gsub(/\\/, "\\e", text); gsub(/-/, "\\-", text); return "\\&" text }
        NR == 1 { sub(/^usage: /, ""); sub(/ \[options\]$/, ""); print ".SS " plain($0); next }
        /^  --/ {
            head = substr($0, 3, 18)
            sub(/ +$/, "", head)
            print ".TP 19\n.B " plain(head) "\n" plain(substr($0, 22))
            next
        }
        NF { print plain($0) }'
done

cat <<'END'
.SH EXIT STATUS
The highest wins.
.IP 0
Done.
.IP 1
An invariant failed.
.IP 2
Bad usage or input.
.IP 3
The machine failed: a disk, an encoder, a plug-in, memory.
.SH ENVIRONMENT
.TP
.B FOOTLIGHT_DATA
The folder of stock actors and schemas, if it is not
.I share/footlight
in the program's prefix.
.SH EXAMPLES
.nf
footlight init play && footlight render play/score.json \-o play.mp4
footlight render hero.json \-\-clip walk \-o walk.gif
footlight check rigs/ \-\-html report.html
.fi
.SH SEE ALSO
The manual starts at
.I share/doc/footlight/README.md
in the same prefix.
The authoring tools
.BR footlight\-paint ,
.B footlight\-turnaround
and
.B footlight\-music
answer
.BR \-\-help .
.B footlight\-busker
is an example plug-in for
.BR record .
END
