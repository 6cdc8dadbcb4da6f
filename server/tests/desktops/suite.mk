.PHONY: test-floating test-tabs test-desktops

# CI runs these two. The real pet under picom and mutter, and among other windows.
test-floating: .venv/installed-dev
	$(BIN)/python -m pytest -q -m desktops server/tests/desktops -k "picom or mutter or neighbour"

# A click on the real pet, into the tabs of Konsole and GNOME Terminal and the windows of screen.
test-tabs: .venv/installed-dev
	$(BIN)/python -m pytest -q -m desktops server/tests/desktops/test_tabs.py \
		-k "(among_two and (konsole or gnome_terminal-x11) or screen) and not search and not wayland"

# Adds KWin, Sway, GNOME Shell, Wine, GNUstep and every terminal. Arguments for pytest go in ARGS.
test-desktops: .venv/installed-dev .scratch/zellij/bin/zellij
	$(RUN) -m scripts.wine --version
	$(BIN)/python -m pytest -q -m desktops $(ARGS)

# Debian has no zellij. Without micromamba, its test uses the one on the PATH, or skips.
.scratch/zellij/bin/zellij:
	-micromamba create -y -q -p $(CURDIR)/.scratch/zellij -c conda-forge zellij=0.43
