#!/usr/bin/env bash
# Builds the game, and packs it with its manual and notices into target/dist.
#
#   packaging/archive.sh            for this machine; on a Mac, one .app for both kinds of processor
#   packaging/archive.sh windows    for Windows, from Debian or Ubuntu
set -euo pipefail
cd "$(dirname "$0")/.."

case "${1:-$(uname)}" in
windows)
    packaging/install-debian.sh gcc-mingw-w64-x86-64 p7zip-full
    targets=(x86_64-pc-windows-gnu)
    ;;
Darwin) targets=(aarch64-apple-darwin x86_64-apple-darwin) ;;
"$(uname)") targets=("$(rustc --print host-tuple)") ;;
*)
    echo "usage: packaging/archive.sh [windows]" >&2
    exit 2
    ;;
esac

built="${CARGO_TARGET_DIR:-target}"
version=$(cargo pkgid | sed 's/.*[#@]//')
name="musket-$version-${targets[0]/#aarch64-apple-darwin/macos}"
stage="target/dist/$name"

build() {
    for target in "${targets[@]}"; do
        [ -d "$(rustc --print target-libdir --target "$target")" ] || rustup target add "$target"
        cargo build --release --locked --target "$target" "$@"
    done
}

notice() {
    printf '\n================================================================================\n%s\n\n' "$1"
    shift
    cat "$@"
}

write_notices() {
    # Reading every crate's licence takes minutes, so the list is kept until what it is made from changes.
    local crates
    crates="$built/notices-$name-$(cat Cargo.lock Cargo.toml packaging/{about.toml,notices.hbs} | cksum | cut -d' ' -f1).txt"
    cargo fetch --locked
    if [ ! -s "$crates" ]; then
        cargo about --version >/dev/null 2>&1 || cargo install --locked cargo-about@0.9.3 --features cli
        mkdir -p "$built"
        cargo about generate --frozen --fail --config packaging/about.toml "${targets[@]/#/--target=}" \
            --output-file "$crates" packaging/notices.hbs
    fi
    cp "$crates" "$1"
    # egui's own fonts stand in for letters that ours lack, and their crate keeps their notices apart.
    local fonts
    fonts=$(cargo metadata --locked --format-version 1 | grep -o '"manifest_path":"[^"]*epaint_default_fonts[^"]*' | cut -d'"' -f4)
    {
        notice "The fonts Hack, Noto Emoji, Ubuntu and emoji-icon-font" "${fonts%Cargo.toml}"fonts/*.txt
        notice "The font EB Garamond" assets/fonts/OFL.txt
        notice "The data of the Earth" assets/earth/README.md
        if [[ "$name" == *windows-gnu ]]; then
            notice "The MinGW-w64 runtime" /usr/share/doc/mingw-w64-common/copyright
        fi
    } >>"$1"
}

# Fails if the program needs a library that a fresh Windows lacks.
check_libraries() {
    local needed
    needed=$(x86_64-w64-mingw32-objdump --private-headers "$1" | grep 'DLL Name')
    if grep -iE 'vcruntime|msvcp|libgcc|libstdc|libwinpthread' <<<"$needed"; then
        echo "$1 needs the libraries above" >&2
        return 1
    fi
}

rm -rf "$stage" "$stage.zip" "$stage.tar.gz"
mkdir -p "$stage/assets/earth" "$stage/assets/fonts" "$stage/assets/rules"
cp -R README.md CHANGELOG.md LICENSE docs examples maps scenarios "$stage"
cp assets/rules/*.ron "$stage/assets/rules"
for file in earth/README.md fonts/OFL.txt; do
    cp "assets/$file" "$stage/assets/$file"
done
write_notices "$stage/THIRD-PARTY-NOTICES.txt"

release="$built/${targets[0]}/release"
case "$name" in
*windows*)
    build --features double-click
    cp "$release/musket.exe" "$stage"
    cp "$release/musket-window.exe" "$stage/Horse and Musket.exe"
    sed 's/\r*$/\r/' packaging/associate.cmd >"$stage/Open scenarios by double click.cmd"
    if [[ "$name" == *-gnu ]]; then
        x86_64-w64-mingw32-strip "$stage"/*.exe
        check_libraries "$stage/musket.exe"
    fi
    # With no folder round it, since Windows makes one when it unpacks a zip.
    (cd "$stage" && 7z a "../$name.zip" . >/dev/null)
    ;;
*macos)
    MACOSX_DEPLOYMENT_TARGET=11.0 build
    app="$stage/Horse & Musket.app"
    mkdir -p "$app/Contents/MacOS" "$app/Contents/Resources"
    lipo -create "$built"/{aarch64,x86_64}-apple-darwin/release/musket -output "$app/Contents/MacOS/musket"
    strip "$app/Contents/MacOS/musket"
    sed "s/VERSION/$version/" packaging/Info.plist >"$app/Contents/Info.plist"
    cp packaging/musket.icns LICENSE "$stage/THIRD-PARTY-NOTICES.txt" "$app/Contents/Resources"
    ln -s "Horse & Musket.app/Contents/MacOS/musket" "$stage/musket"
    # Apple's own processors run nothing without a signature, though it need not be anyone's.
    codesign --force --sign - "$app"
    ditto -c -k --keepParent "$stage" "$stage.zip"
    ;;
*)
    build
    cp "$release/musket" packaging/{install.sh,musket.desktop,musket.svg,musket.xml} "$stage"
    strip "$stage/musket"
    tar -C target/dist -czf "$stage.tar.gz" "$name"
    ;;
esac
rm -r "$stage"
ls "$stage".*
