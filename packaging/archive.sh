#!/usr/bin/env bash
# Builds the game for this machine, and packs it with its manual and credits into target/dist.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --release --locked
built="${CARGO_TARGET_DIR:-target}/release"
version=$("$built/musket" --version | cut -d' ' -f2)
name="musket-$version-$(rustc --print host-tuple)"
stage="target/dist/$name"

rm -rf "$stage"
mkdir -p "$stage/assets/earth" "$stage/assets/fonts" "$stage/assets/rules"
cp -R README.md LICENSE docs examples maps scenarios "$stage"
cp assets/rules/*.ron "$stage/assets/rules"
for file in earth/README.md fonts/OFL.txt; do
    cp "assets/$file" "$stage/assets/$file"
done

case "$name" in
*windows*)
    cp "$built/musket.exe" "$stage"
    (cd target/dist && 7z a "$name.zip" "$name" >/dev/null)
    ;;
*)
    cp "$built/musket" "$stage"
    strip "$stage/musket"
    [[ "$name" != *linux* ]] || cp packaging/{install.sh,musket.desktop,musket.svg} "$stage"
    tar -C target/dist -czf "$stage.tar.gz" "$name"
    ;;
esac
rm -r "$stage"
ls "$stage".*
