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
        # Each Python brings its own build of Tk.
        os: [macos-latest, windows-latest]
        python: [python.org, uv]
        include:
          - os: macos-latest
            python: homebrew
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the upgrade tests run earlier releases from the history
      # On macOS and Windows, this action installs python.org's own builds.
      - uses: actions/setup-python@v6
        if: matrix.python == 'python.org'
        with:
          python-version: "3.13"
      - uses: astral-sh/setup-uv@v6
        if: matrix.python == 'uv'
      - name: Install Chillbi
        env:
          SOURCE: ${{ matrix.python }}
        run: |
          case $SOURCE in
            python.org) python -m venv .venv ;;
            uv) uv venv --seed --managed-python --python 3.13 .venv ;;
            homebrew)
              brew install --overwrite python@3.13 python-tk@3.13
              "$(brew --prefix python@3.13)/bin/python3.13" -m venv .venv ;;
          esac
          bin=$GITHUB_WORKSPACE/.venv/bin
          if [ "$RUNNER_OS" = Windows ]; then bin=$GITHUB_WORKSPACE/.venv/Scripts; fi
          "$bin/python" -m pip install -e ".[dev]"
          echo "$bin" >> "$GITHUB_PATH"
      - name: Open the pet, click it, drag it and use its menu
        run: python -m tests.desktops.screenshot ../screenshots
        working-directory: server
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: pet-${{ matrix.os }}-${{ matrix.python }}
          path: screenshots
      - name: Install the terminals whose dictionaries the AppleScripts are compiled against
        if: ${{ !cancelled() && runner.os == 'macOS' && matrix.python == 'python.org' }}
        run: brew install --cask iterm2 ghostty
      - run: python -m pytest -q
        if: ${{ !cancelled() && matrix.python == 'python.org' }}
