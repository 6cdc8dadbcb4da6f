# The real agents other than Claude Code. `AGENTS="pi kimi"` picks some; ARGS go to pytest.
AGENTS := cline codex copilot droid gemini hermes kimi opencode pi qwen
# Cline and Hermes each take a minute to install, so CI's short suite leaves them out.
HEADLESS_AGENTS := $(if $(filter command line,$(origin AGENTS)),$(AGENTS),$(filter-out cline hermes,$(AGENTS)))

package.cline := cline@3.0.76
package.codex := @openai/codex@0.177.3
package.copilot := @github/copilot@1.0.102
package.droid := droid@0.215.0
package.gemini := @google/gemini-cli@0.72.0
package.hermes := hermes-agent[mcp]==0.19.0
package.kimi := @moonshot-ai/kimi-code@2.1.0 --ignore-scripts
package.opencode := opencode-ai@1.19.5
package.pi := @earendil-works/pi-coding-agent@1.10.0
package.qwen := @qwen-code/qwen-code@0.24.4

AGENTS_DIR := .scratch/agents
AGENTS_NODE := $(AGENTS_DIR)/node/bin
# Loopback is the only network, and the pid namespace ends whatever a client leaves running.
AGENTS_PYTEST = unshare $(if $(filter 0,$(shell id -u)),,--map-root-user) --net --pid --fork \
	--kill-child --mount-proc sh -c 'ip link set lo up && "$$@"; exit $$?' offline \
	env TEST_AGENTS="$(AGENTS)" $(BIN)/python -m pytest -q -m clients $(ARGS)

.PHONY: test-agents test-agents-headless install-agents
test-agents: install-agents
	$(AGENTS_PYTEST) server/tests/clients

test-agents-headless: AGENTS := $(HEADLESS_AGENTS)
test-agents-headless: .venv/installed-dev $(HEADLESS_AGENTS:%=$(AGENTS_DIR)/%/installed)
	$(AGENTS_PYTEST) server/tests/clients/test_headless.py

install-agents: .venv/installed-dev $(AGENTS:%=$(AGENTS_DIR)/%/installed)

$(AGENTS_DIR)/%/installed: server/tests/clients/suite.mk | $(AGENTS_NODE)/node
	PATH="$(CURDIR)/$(AGENTS_NODE):$$PATH" npm install --prefix $(@D) --no-audit --no-fund $(package.$*)
	@touch $@

$(AGENTS_DIR)/hermes/installed: server/tests/clients/suite.mk | .venv/installed-dev
	$(BIN)/python -m venv $(@D)
	$(@D)/bin/pip install -q '$(package.hermes)'
	@touch $@

# Three of them need Node 22, which is newer than Debian's.
$(AGENTS_NODE)/node:
	micromamba create -y -q -p $(CURDIR)/$(AGENTS_DIR)/node -c conda-forge nodejs=22
