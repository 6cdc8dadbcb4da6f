# Every target sets up what it needs: `.venv` for Python, `.scratch` for outside programs.
PYTHON ?= $(shell for p in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin
# Many tests wait for a process or a window, so three keep two cores busy.
JOBS ?= 3
unexport PYTHONDONTWRITEBYTECODE
export PIP_DISABLE_PIP_VERSION_CHECK := 1
RUN := cd server && ../$(BIN)/python
# Left to `make test-slow`: they start old releases, a browser or many processes, or replay much.
SLOW := $(addprefix server/tests/,release/test_upgrade.py clients/test_disorder.py \
	lab/test_page.py lint/test_against_the_lab.py packs/test_window.py web/test_commands.py \
	desktops/test_macos_mouse.py start/test_hardships.py)

.PHONY: run test test-slow check format demo assets docs bench soak conformance test-packaging test-windows

run: .venv/installed
	@$(BIN)/chillbi open >&2 </dev/null || true
	@[ -t 0 ] || echo 'Send a line such as: {"jsonrpc": "2.0", "method": "take_a_break", "id": 1}' >&2
	@exec $(BIN)/chillbi

test: .venv/installed-dev
	$(BIN)/python -m pytest -q -n $(JOBS) $(SLOW:%=--ignore=%) $(ARGS)

test-slow: .venv/installed-dev
	$(BIN)/python -m pytest -q -n $(JOBS) $(SLOW) $(ARGS)

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
	$(BIN)/lint-imports
	$(MAKE) test

format: .venv/installed-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

demo: .venv/installed
	@$(RUN) -m scripts.demo

assets: .venv/installed
	$(RUN) -m scripts.build

docs: .venv/installed
	$(RUN) -m scripts.tool_reference
	$(RUN) -m scripts.agent_table

bench: .venv/installed-dev
	$(RUN) -m bench.compare

# The other benchmarks, one at a time: bench-http_load, bench-packs, bench-story_turns...
bench-%: .venv/installed-dev
	$(RUN) -m bench.$*

soak: .venv/installed-dev
	$(RUN) -m bench.soak

test-packaging: .venv/installed-dev
	$(RUN) -m scripts.check_packaging

# Arguments for pytest go in ARGS: make test-windows ARGS="-k lock"
test-windows: .venv/installed-dev
	$(RUN) -m scripts.wine $(ARGS)

conformance: .venv/installed-dev
	$(RUN) -m tests.conformance

# A suite that needs outside programs declares its targets beside its tests.
include $(wildcard server/tests/*/suite.mk)

$(BIN)/pip:
	@[ -n "$(PYTHON)" ] || { echo "Chillbi needs Python 3.11 or later: make PYTHON=/path/to/it" >&2; exit 1; }
	@$(PYTHON) -m venv .venv >&2

.venv/installed: pyproject.toml | $(BIN)/pip
	@echo "Installing Chillbi into .venv..." >&2
	@$(BIN)/pip install -q -e . >&2 </dev/null
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e '.[dev]'
	@touch $@ .venv/installed
