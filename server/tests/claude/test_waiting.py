"""An MCP server's form and its sign-in link, for which no PermissionRequest fires."""

import json
import sys

import pytest

from tests.claude import asking_server
from tests.claude.conftest import NEWEST, OLDEST, agents
from tests.claude.mock_api import Hold
from tests.support import wait_until

pytestmark = pytest.mark.claude

SERVERS = {"mcpServers": {"shop": {"command": sys.executable, "args": [asking_server.__file__]}}}


# The oldest version refuses to show a link.
@pytest.mark.parametrize(
    ("claude", "tool", "notification"),
    [
        (NEWEST, "form", "elicitation_dialog"),
        (OLDEST, "form", "elicitation_dialog"),
        (NEWEST, "link", "elicitation_url_dialog"),
    ],
    indirect=["claude"],
)
def test_it_needs_the_user_from_the_start_to_the_answer(claude, home, hub, tool, notification):
    notified = claude.project / "notified"
    note = {"matcher": notification, "hooks": [{"type": "command", "command": "touch notified"}]}
    claude.configure(hooks={"Notification": [note]})
    claude.env["BROWSER"] = "true"  # a command that opens nothing
    hold = Hold()
    claude.script["ASK"] = [{"tool": f"mcp__shop__{tool}"}, {"text": "Over.", "hold": hold}]
    claude.open_terminal("--allowedTools", "mcp__shop", "--mcp-config", json.dumps(SERVERS))
    claude.type("ASK")
    claude.wait_for(asking_server.QUESTIONS[tool]["message"])
    hub.wait_for("needs_you", waiting_for="question")
    assert not notified.exists()  # which takes 6 s
    wait_until(notified.exists, notification)
    assert [row["activity"] for row in agents(home)["sessions"]] == ["needs_you"]

    claude.press_until("Enter", hold.asked.is_set)
    hub.wait_for("thinking")
    hold.released.set()
    hub.wait_for("done", waiting_for=None)
    assert (hub.history().count("needs_you"), hub.history().count("done")) == (1, 1)


def test_a_dialog_that_the_user_opens_is_no_call(claude, hub):
    claude.open_terminal()
    claude.type("HELLO")
    hub.wait_for("done")
    claude.type("/model")
    (status,) = claude.config.glob("sessions/*.json")
    wait_until(lambda: b"dialog open" in status.read_bytes(), "the dialog")
    hub.look_again()
    assert hub.history() == ["thinking", "done"]
