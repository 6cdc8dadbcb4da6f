"""What the window is told of the real client's task, commands, tests, reply and errors."""

import time

import pytest

from tests.claude.conftest import bash, on_each_version
from tests.clients.watcher import Watcher
from tests.support import wait_until

pytestmark = pytest.mark.claude


@on_each_version
def test_a_session_from_its_title_to_its_error(claude, start_hub, window_lock):
    (claude.project / "Makefile").write_text("test:\n\ttrue\n", encoding="utf-8")
    write = {"file_path": str(claude.project / "cart.py"), "content": "pass\n"}
    claude.script["SIDE"] = [{"text": '{"title": "Repair the cart"}'}]
    claude.script["REPAIR"] = [
        bash("TOKEN=abc make test", description="Run the tests"),
        {"tool": "Write", "input": write},
        {"text": "Done! The **cart** adds up. Shall I push?"},
    ]
    claude.script["BREAK"] = [{"status": 402}]
    del claude.env["CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC"]  # or it asks for no title
    hub = Watcher(start_hub(), window=True)
    claude.open_terminal("--allowedTools", "Write")
    claude.type("REPAIR the sum in the cart")
    hub.wait_for("needs_you")
    hub.wait_for_details(subject="TOKEN=••• make test", purpose="Run the tests")
    claude.press_until("Enter", (claude.project / "cart.py").exists)
    hub.wait_for("done", tests="stale")
    hub.wait_for_details(task="Repair the cart", question="Shall I push?", files=["cart.py"])

    claude.type("/clear")
    wait_until(lambda: not any(row["task"] for row in hub.details.values()), "the title to go")
    claude.type("BREAK")
    assert hub.wait_for("failed")["reason"] == "billing"
    hub.wait_for_details(task="BREAK", error="402 scripted failure")


@on_each_version
def test_the_summary_of_piped_tests_decides_and_is_kept_nowhere(claude, hub, home):
    path = claude.project / "test_cart.py"
    path.write_text("def test_sum():\n    assert 'MA' + 'RK' == ''\n", encoding="utf-8")
    piped = bash("python -m pytest -q 2>&1 | tail -20")
    claude.script["RED"] = [piped, {"text": "Red."}]
    claude.script["GREEN"] = [
        {"tool": "Read", "input": {"file_path": str(path)}},
        {"tool": "Write", "input": {"file_path": str(path), "content": "def test_sum(): pass\n"}},
        bash("python -m pytest typo.py"),
        piped,
        {"text": "Green."},
    ]
    claude.script["EDIT"] = [claude.script["GREEN"][1], {"text": "Edited."}]
    claude.open_terminal("--allowedTools", "Bash,Write")
    for prompt, verdict in (("RED", "failed"), ("GREEN", "passed"), ("EDIT", "stale")):
        claude.type(prompt)
        hub.wait_for("done", tests=verdict)
    assert "hook error" not in claude.screen()
    assert not any(b"MARK" in each.read_bytes() for each in home.rglob("*") if each.is_file())


def test_a_limit_shows_with_its_end(claude, hub):
    ends_at = int(time.time()) + 3600
    limit = {"status": "rejected", "reset": str(ends_at), "representative-claim": "five_hour"}
    headers = {f"anthropic-ratelimit-unified-{name}": value for name, value in limit.items()}
    claude.script["LIMIT"] = [{"status": 429, "headers": headers}]
    claude.env["CLAUDE_CODE_OAUTH_TOKEN"] = claude.env.pop("ANTHROPIC_API_KEY")  # as on a plan
    claude.open_terminal()
    claude.type("LIMIT")
    hub.wait_for("failed", reason="rate_limit", resets_at=ends_at)
