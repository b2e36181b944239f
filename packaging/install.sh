#!/bin/sh
# Installs the game from this archive, with its menu entry and its kind of file, under ~/.local or the folder given.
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
install -D -m 644 musket.xml "$prefix/share/mime/packages/musket.xml"
{ update-mime-database "$prefix/share/mime" && update-desktop-database "$prefix/share/applications"; } ||
    echo "A double click may not open a .musket file here. Drop the file on the game's window." >&2
echo "Installed $prefix/bin/musket"
