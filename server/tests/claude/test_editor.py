"""Claude Code in the mode that its editor extension starts it in. The extension is not run."""

import pytest

from tests.claude.conftest import bash, gate, on_each_version

pytestmark = pytest.mark.claude


@on_each_version
def test_a_session_in_an_editor_works_finishes_and_asks_as_in_a_terminal(claude, hub):
    claude.script["WORK"] = [bash(gate("go")), {"text": "Over."}]
    claude.script["ASK"] = [{"tool": "Write", "input": {"file_path": "notes", "content": "x"}}]
    send = claude.open_editor("--allowedTools", "Bash")
    send("WORK")
    hub.wait_for("working")
    (claude.project / "go").touch()
    row = hub.wait_for("done")
    # It is a person's session, so it sounds, and its process leads to the editor's window.
    assert (row["background"], row["has_terminal"], row["project"]) == (False, True, "shop")
    assert row["pid"]
    send("ASK")
    hub.wait_for("needs_you", waiting_for="permission")
