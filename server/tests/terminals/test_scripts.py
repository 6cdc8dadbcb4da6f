"""The AppleScripts. Only a Mac can compile them, against the dictionaries that it has installed."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from chillbi.terminals.kinds.ghostty import GhosttyTab
from chillbi.terminals.kinds.iterm2 import Iterm2Tab
from chillbi.terminals.kinds.terminal_app import TerminalAppTab
from tests.support import PATIENCE, need

BUNDLES = {
    TerminalAppTab: "/System/Applications/Utilities/Terminal.app",
    Iterm2Tab: "/Applications/iTerm.app",
    GhosttyTab: "/Applications/Ghostty.app",
}
SCRIPTS = [(kind, name) for kind in BUNDLES for name in ("SELECT", "FOCUSED")]
each_script = pytest.mark.parametrize(("kind", "name"), [*SCRIPTS, (GhosttyTab, "LIST")])


@each_script
def test_a_script_starts_no_application_and_names_no_window_by_its_place(kind, name):
    script = kind.script(getattr(kind, name))
    assert script.index("is not running then error") < script.index("tell application id")
    assert not re.search(r'application "|in (windows|terminals)\b', script)


@pytest.mark.skipif(sys.platform != "darwin", reason="AppleScript")
@each_script
def test_a_script_compiles(kind, name, tmp_path):
    need(Path(BUNDLES[kind]).exists(), kind.NAME)
    command = ["osacompile", "-o", tmp_path / "out.scpt", "-e", kind.script(getattr(kind, name))]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
