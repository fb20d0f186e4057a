#!/bin/sh
# Installs the Debian packages that footlight needs and that are missing, and says which.
# Further package names may be given as arguments. Without apt, lists them instead.
set -eu

packages="gcc libc6-dev make pkg-config libcairo2-dev libpango1.0-dev fonts-dejavu-core libpng-dev
libjansson-dev libcmocka-dev libavcodec-dev libavformat-dev libavfilter-dev libavutil-dev
libswscale-dev libswresample-dev flite1-dev $*"

if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "deps: no apt here. Install your system's equivalents of these Debian packages:"
    for package in $packages; do echo "  $package"; done
    exit 0
fi

# Targets of a parallel make take turns here, since apt refuses to run twice at once.
exec 9<"$0"
flock 9

# A package also counts when another provides it, as pkgconf provides pkg-config.
installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' |
    sed -n 's/^installed //p' | tr -s ', ' '\n')
missing=
for package in $packages; do
    echo "$installed" | grep -qxF "$package" || missing="$missing $package"
done
if [ -z "$missing" ]; then
    echo "deps: nothing is missing"
    exit 0
fi

echo "deps: installing$missing"
if [ "$(id -u)" -eq 0 ]; then
    as_root=
elif command -v sudo >/dev/null; then
    as_root=sudo
else
    echo "deps: no sudo here. As root, run: apt-get install$missing" >&2
    exit 1
fi
$as_root apt-get update -qq
# shellcheck disable=SC2086 # one word a package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
