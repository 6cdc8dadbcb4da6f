name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the upgrade tests run earlier releases from the history
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Allow the user namespaces that keep the real agents offline
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: pet-linux-${{ matrix.python }}
          path: .scratch/desktops
          include-hidden-files: true

  desktop:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the upgrade tests run earlier releases from the history
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install -e ".[dev]"
      - name: Open the pet and take a screenshot
        run: python -m tests.desktops.screenshot ../screenshots
        working-directory: server
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: pet-${{ matrix.os }}
          path: screenshots
      - run: python -m pytest -q
        if: ${{ !cancelled() }}
