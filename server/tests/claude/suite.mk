# The newest version that has been tried, and the oldest that Chillbi supports.
CLAUDE_VERSIONS := 2.1.358 2.1.241

.PHONY: test-claude
test-claude: .venv/installed-dev $(CLAUDE_VERSIONS:%=.scratch/claude/%/installed) .scratch/wheels/installed
	$(BIN)/python server/tests/claude/offline.py $(BIN)/python -m pytest -q -n 2 -m claude $(ARGS)

.scratch/claude/%/installed:
	npm install --prefix $(@D) --no-audit --no-fund @anthropic-ai/claude-code@$*
	@touch $@

# The tests have no network, so this folder is the index that the plugin installs from.
.scratch/wheels/installed: server/requirements.txt | .venv/installed-dev
	$(BIN)/pip download -q --only-binary :all: --dest $(@D) -r $<
	@touch $@

test-packaging: .scratch/claude/$(firstword $(CLAUDE_VERSIONS))/installed
