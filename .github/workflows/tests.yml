name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  everything:
    name: .ci/${{ matrix.script }}
    strategy:
      fail-fast: false
      matrix:
        script: [run, release]
    runs-on: ubuntu-24.04
    # The foreign Pythons come from the machine's apt sources, and Ubuntu's serve x86 alone.
    container:
      image: python:3.11-bookworm
      # ThreadSanitizer needs `setarch`, which Docker's default profile forbids.
      options: --security-opt seccomp=unconfined
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
          fetch-depth: 0 # The releases are built from the history.
      - run: git config --global --add safe.directory '*'
      - run: apt-get update && apt-get install --yes --no-install-recommends qemu-user
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: bash .ci/${{ matrix.script }}

  pytest:
    strategy:
      fail-fast: false
      matrix:
        python: ["3.12", "3.13", "3.14", "3.15"]
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install ".[test]"
      - run: python -m pytest -q
