#!/usr/bin/env bash
# Makes the Windows and Mac icons from musket.svg. It needs Debian's librsvg2-bin, icoutils and icnsutils.
set -euo pipefail
cd "$(dirname "$0")"

pictures=$(mktemp -d)
trap 'rm -r "$pictures"' EXIT
for size in 16 24 32 48 64 128 256 512; do
    rsvg-convert --width "$size" --height "$size" musket.svg --output "$pictures/$size.png"
done
icotool --create --output musket.ico "$pictures"/{16,24,32,48,64}.png --raw "$pictures/256.png"
png2icns musket.icns "$pictures"/{16,32,128,256,512}.png
