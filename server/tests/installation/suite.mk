.PHONY: test-install
test-install: .venv/installed-dev $(CLAUDE_VERSIONS:%=.scratch/claude/%/installed) .scratch/install-wheels/installed
	$(BIN)/python server/tests/claude/offline.py $(BIN)/python -m pytest -q -n 2 -m install $(ARGS)

# The tests have no network, so this folder is the index that install.sh installs from.
.scratch/install-wheels/installed: pyproject.toml | .venv/installed-dev
	$(BIN)/pip wheel -q --wheel-dir $(@D) '.[http]'
	rm $(@D)/chillbi-*.whl
	@touch $@
