# Builds and tests the wheels and the source archive. A tag such as v1.2.3 also publishes them.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  pull_request:
    paths: [.github/workflows/release.yml]
  workflow_dispatch:

permissions:
  contents: read

env:
  # The examples draw plots, which must open no window.
  MPLBACKEND: Agg

defaults:
  run:
    shell: bash

jobs:
  wheel:
    name: Wheel for ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        # Each wheel is built on its own processor, so that it can be tested there.
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
          - { runner: windows-11-arm, target: aarch64-pc-windows-msvc, lacks-pyarrow: true }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: stable
          manylinux: "2_28"
          args: --release --locked --out dist
      - name: Test the installed wheel
        if: ${{ !matrix.lacks-pyarrow }}
        run: |
          python -m pip install --upgrade "pip>=25.1"
          python -m pip install --only-binary :all: --group test dist/*.whl
          python -m pytest -ra
      - name: Test the parts of the installed wheel that need no pyarrow
        if: matrix.lacks-pyarrow
        run: |
          python -m pip install pytest hypothesis
          python -m pip install --no-deps dist/*.whl
          python -m pytest -ra tests/test_archives.py tests/test_platforms.py tests/test_save.py
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.target }}
          path: dist
          if-no-files-found: error

  source:
    name: Source archive
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: ls "dist/gamedefs-${GITHUB_REF_NAME#v}.tar.gz"
      - name: Build from the archive, and test that with the oldest Python and libraries
        run: |
          rustup update stable
          python -m pip install --upgrade "pip>=25.1"
          python -m pip install --constraint tests/oldest.txt --group test dist/*.tar.gz
          python -m pytest -ra
          cargo test --locked
      - uses: actions/upload-artifact@v4
        with:
          name: dist-source
          path: dist
          if-no-files-found: error

  publish:
    name: Publish
    if: github.event_name == 'push' && github.ref_type == 'tag'
    needs: [wheel, source]
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1
