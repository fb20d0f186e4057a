#!/bin/sh
# deb.sh WORK VERSION OUT: packs what is installed in WORK/debian/footlight, into the folder OUT.
set -eu
umask 022
version=$2
out=$(realpath "$3")
cd "$1"
root=debian/footlight

mkdir "$root/DEBIAN"
strip "$root"/usr/bin/*
gzip -9n "$root/usr/share/man/man1/footlight.1"

# dpkg-shlibdeps insists on a source package's control file. It finds libflite1, which also holds
# the voices that are loaded only when they speak. It cannot see the default font.
printf 'Source: footlight\n\nPackage: footlight\nArchitecture: any\n' >debian/control
libraries=$(dpkg-shlibdeps -O "$root"/usr/bin/*)
architecture=$(dpkg --print-architecture)

(cd "$root" && find usr -type f -exec md5sum {} + | sort -k 2 >DEBIAN/md5sums)
cat >"$root/DEBIAN/control" <<END
Package: footlight
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-$(id -un)} <${DEBEMAIL:-$(id -un)@localhost}>
Installed-Size: $(du -sk "$root/usr" | cut -f 1)
Depends: ${libraries#shlibs:Depends=}, fonts-dejavu-core
Suggests: bash-completion, pkg-config, flite1-dev, libavfilter-dev, libjansson-dev, libpango1.0-dev
Section: graphics
Priority: optional
Description: bakes 2D skeletal animation to video, with proof
 footlight renders JSON scores and Spine exports from the command line, with no
 display or GPU. It plans footsteps, speaks lines and moves lips, and reports
 whether bones kept their length and feet stayed planted.
 .
 The suggested development packages are needed only to link its C library.
END
find "$root" -type d -exec chmod 755 {} +
# Most of it is PNG, which harder compression would not shrink.
dpkg-deb --root-owner-group -Zxz -z1 --build "$root" "$out/footlight_${version}_$architecture.deb"
