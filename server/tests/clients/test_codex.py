"""What the real Codex does unlike the others."""

import json
import sys

import pytest

from tests.claude import asking_server
from tests.clients.watcher import Watcher

pytestmark = [pytest.mark.clients("codex"), pytest.mark.timeout(600)]


def test_two_terminals_share_a_daemon_and_keep_their_own_sessions(client):
    first = client.open_terminal(WINDOWID=11)
    first.say("GO_ASK")
    assert client.shows("done")["context_percent"] == pytest.approx(7.7)
    quota = client.state()["agents"]["quota"]
    assert [(each["window"], each["used_percent"]) for each in quota] == [("5h", 42)]

    second = client.open_terminal(WINDOWID=22)
    second.say("GO_429")
    client.shows("done", "failed")
    for session, terminal, window in zip(client.sessions(), (first, second), (11, 22), strict=True):
        assert session["window_id"] == window
        assert session["pid"] in [process.pid for process in terminal.processes()]

    second.quit()
    client.wait(lambda: client.activities() == ["done"], "the second session's end", seconds=5)


def test_its_own_reviewer_calls_nobody(client, window):
    config = client.user / ".codex" / "config.toml"
    config.write_text('approvals_reviewer = "auto_review"\n' + config.read_text("utf-8"), "utf-8")
    # The reviewer is shown the command, and is the first to be asked about it.
    client.model.script = {"make slow": [{"text": "", "hold": True}], **client.model.script}
    client.open_terminal().say("GO_LONG")
    client.wait(client.model.holding.is_set, "the reviewer's request")
    client.shows("working")
    assert window.cards == []


def test_hooks_that_1_0_installed_still_work(client):
    path = client.user / ".codex" / "hooks.json"
    text = path.read_text("utf-8").replace(" --agent codex 2>/dev/null || true", "")
    assert json.loads(text)["hooks"]["Stop"][0]["hooks"][0]["command"].endswith("chillbi hook")
    path.write_text(text, "utf-8")
    client.open_terminal().say("GO_400")
    assert client.shows("failed")["agent"] == "codex"


def test_a_plan_ends_in_a_question(client, start_hub):
    hub = Watcher(start_hub())
    client.model.script["GO_PLAN"] = [{"text": "<proposed_plan>\n- Do it.\n</proposed_plan>"}]
    client.model.script["Implement the plan"] = client.model.script["GO_HOLD"]
    terminal = client.open_terminal()
    terminal.say("/plan")
    terminal.see("Plan mode")
    terminal.say("GO_PLAN")
    terminal.see("Implement this plan?")
    hub.wait_for("done", waiting_for="question")
    terminal.press("Enter")
    hub.wait_for("thinking")
    client.model.released.set()
    hub.wait_for("done", waiting_for=None)
    assert hub.history()[-4:] == ["thinking", "done"] * 2


def test_another_stop_hook_sends_the_agent_back(client, start_hub):
    hub = Watcher(start_hub())
    path = client.user / ".codex" / "hooks.json"
    settings = json.loads(path.read_bytes())
    command = "test -e once && exit 0; touch once; echo GO_HOLD >&2; exit 2"
    settings["hooks"]["Stop"].append({"hooks": [{"type": "command", "command": command}]})
    path.write_text(json.dumps(settings), "utf-8")
    client.open_terminal().say("Hello")
    client.wait(client.model.holding.is_set, "the second request")
    assert hub.look_again()[0]["activity"] == "thinking"
    client.model.released.set()
    hub.wait_for("done")
    assert hub.history().count("done") == 1
    assert json.loads(client.chillbi("today", "--json"))["turns"] == 1


def test_an_mcp_form_shows_as_work_since_nothing_tells_of_it(client):
    with open(client.user / ".codex" / "config.toml", "a", encoding="utf-8") as file:
        file.write(f"\n[mcp_servers.shop]\ncommand = {json.dumps(sys.executable)}\n")
        file.write(f"args = {json.dumps([asking_server.__file__])}\nrequired = true\n")
    form = {"tool": "form", "namespace": "mcp__shop", "input": {}}
    client.model.script["GO_FORM"] = [form, {"text": "Filled in."}]
    terminal = client.open_terminal()
    terminal.say("GO_FORM")
    terminal.see("Which size?")
    assert client.shows("working")["tool"] == "mcp__shop__form"
    terminal.press("Enter")
    client.shows("done")
