"""A Stop hook of the user's own sends the real client back to work. Codex's is in its own file."""

import json

import pytest

from tests.clients.watcher import Watcher

pytestmark = pytest.mark.timeout(600)

REFUSE_ONCE = """\
#!/bin/sh
sleep 1
test -e once && exit 0
touch once
echo '{"decision": "block", "reason": "GO_AGAIN"}'
echo GO_AGAIN >&2
exit %d
"""
# Nothing that these give tells a refused stop from a real one, until they go on.
DONE_TOO_EARLY = ("gemini", "qwen")


def install(client, program):
    if client.agent == "kimi":
        with open(client.user / ".kimi-code/config.toml", "a", encoding="utf-8") as file:
            file.write(f'\n[[hooks]]\nevent = "Stop"\ncommand = "{program}"\n')
    elif client.agent == "copilot":
        hooks = {"version": 1, "hooks": {"Stop": [{"type": "command", "bash": str(program)}]}}
        (client.user / ".copilot/hooks/own.json").write_text(json.dumps(hooks), "utf-8")
    else:
        path = client.user / f".{client.agent}/settings.json"
        settings = json.loads(path.read_text("utf-8").partition("\n")[2])  # after its comment
        event = "AfterAgent" if client.agent == "gemini" else "Stop"
        hook = {"hooks": [{"type": "command", "command": str(program)}]}
        settings.setdefault("hooks", {}).setdefault(event, []).append(hook)
        path.write_text(json.dumps(settings), "utf-8")


@pytest.mark.clients("copilot", "kimi", *DONE_TOO_EARLY)
def test_the_session_is_busy_again_and_then_done(client, start_hub):
    hub = Watcher(start_hub())
    (program := client.user / "refuse").write_text(REFUSE_ONCE % (2 * (client.agent == "kimi")))
    program.chmod(0o755)
    install(client, program)
    client.model.script["GO_AGAIN"] = [{"shell": "make touched"}, {"text": "Late.", "hold": True}]
    terminal = client.open_terminal()
    terminal.say("Hello")
    terminal.see(client.recipe.asking)
    terminal.answer("Enter")
    client.wait(client.model.holding.is_set, "the last request")
    client.shows("thinking")
    client.model.released.set()
    hub.wait_for("done")
    ends = 2 if client.agent in DONE_TOO_EARLY else 1
    assert hub.history().count("done") == ends
    assert json.loads(client.chillbi("today", "--json"))["turns"] == ends
