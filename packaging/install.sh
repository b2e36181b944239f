#!/bin/sh
# Installs the game from this archive, with its menu entry, under ~/.local or the folder given.
set -eu
prefix="${1:-$HOME/.local}"
mkdir -p "$prefix"
prefix=$(cd "$prefix" && pwd)
cd "$(dirname "$0")"

install -D musket "$prefix/bin/musket"
install -D -m 644 musket.svg "$prefix/share/icons/hicolor/scalable/apps/musket.svg"
mkdir -p "$prefix/share/applications"
# A desktop's PATH may lack the folder, so the entry names the program in full.
{
    grep -v '^Exec=' musket.desktop
    printf 'Exec="%s" %%f\n' "$prefix/bin/musket"
} >"$prefix/share/applications/musket.desktop"
echo "Installed $prefix/bin/musket"
