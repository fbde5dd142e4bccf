name: Wheels

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: [.github/workflows/wheels.yml, MANIFEST.in, pyproject.toml, setup.py]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    if: github.ref_type == 'tag'
    uses: ./.github/workflows/tests.yml

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: pipx run build --sdist
      - run: pipx run twine check --strict dist/*
      - name: The tag names this version
        if: github.ref_type == 'tag'
        run: test -f "dist/kozyr-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: actions/upload-artifact@v6
        with:
          name: dist-source
          path: dist/*.tar.gz
          if-no-files-found: error

  c-package:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install Cython && python tools/libkozyr.py libkozyr --sources-only
      - run: cmake -S libkozyr -B build && cmake --build build --parallel
      - run: tar -czf libkozyr.tar.gz libkozyr
      - uses: actions/upload-artifact@v6
        with:
          name: c-package
          path: libkozyr.tar.gz
          if-no-files-found: error

  # Each wheel is built from the sdist, and then installed and tested: see pyproject.toml.
  wheels:
    name: ${{ matrix.platform }} ${{ matrix.archs }}
    needs: sdist
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux, archs: x86_64, os: ubuntu-24.04 }
          - { platform: linux, archs: aarch64, os: ubuntu-24.04-arm }
          - { platform: linux, archs: armv7l, os: ubuntu-24.04-arm }
          - { platform: macos, archs: arm64, os: macos-latest }
          - { platform: macos, archs: x86_64, os: macos-15-intel }
          - { platform: windows, archs: AMD64, os: windows-latest }
          - { platform: windows, archs: ARM64, os: windows-11-arm }
          - { platform: android, archs: arm64_v8a, os: ubuntu-24.04 }
          - { platform: android, archs: x86_64, os: ubuntu-24.04 }
          - { platform: ios, archs: arm64_iphoneos, os: macos-latest }
          - { platform: ios, archs: arm64_iphonesimulator, os: macos-latest }
          - { platform: pyodide, archs: wasm32, os: ubuntu-24.04 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 180
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: dist-source
      - name: Unpack the sdist
        shell: bash
        run: tar -xzf kozyr-*.tar.gz --strip-components=1
      - uses: pypa/cibuildwheel@v4.4.0
        env:
          CIBW_PLATFORM: ${{ matrix.platform }}
          CIBW_ARCHS: ${{ matrix.archs }}
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.platform }}-${{ matrix.archs }}
          path: wheelhouse/*.whl
          if-no-files-found: error

  publish:
    if: github.event_name == 'push' && github.ref_type == 'tag'
    needs: [tests, sdist, wheels]
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write # For PyPI's trusted publishing, which needs no stored token.
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1

  release:
    needs: [publish, c-package]
    runs-on: ubuntu-24.04
    permissions:
      contents: write # To make the release, and attach the C package to it.
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: c-package
      - run: gh release create "$GITHUB_REF_NAME" libkozyr.tar.gz --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
