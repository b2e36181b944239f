name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  debian:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux, argument: "" }
          - { system: windows, argument: windows }
    runs-on: ubuntu-latest
    # Debian 12, so that the Linux program runs on C libraries as old as its own.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: packaging/archive.sh ${{ matrix.argument }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/dist/*

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: packaging/archive.sh
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: target/dist/*

  play:
    needs: [debian, macos]
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux, runner: ubuntu-latest, unpack: "tar -xzf ./*.tar.gz", program: "./musket-*/musket" }
          - { system: windows, runner: windows-latest, unpack: "7z x ./*.zip", program: ./musket.exe }
          - { system: macos, runner: macos-latest, unpack: "ditto -x -k ./*.zip .", program: "./musket-*/musket" }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: ${{ matrix.system }}
      - run: ${{ matrix.unpack }}
      - name: Play a campaign from the package
        run: ${{ matrix.program }} simulate lombardy-1799 --games 2

  publish:
    if: github.ref_type == 'tag'
    needs: play
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
