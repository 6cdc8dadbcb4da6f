"""Each real client in its terminal, with the activity asserted after every step."""

import json
import time

import pytest

from chillbi.agents import find_adapter
from tests.clients.recipes import RECIPES
from tests.clients.watcher import Watcher

# Droid's terminal needs an account, so test_droid.py has its tour.
IN_TERMINAL = [agent for agent, recipe in RECIPES.items() if recipe.terminal]
pytestmark = [pytest.mark.clients(*IN_TERMINAL), pytest.mark.timeout(900)]

GOES_ON_AFTER_NO = ("cline", "hermes", "kimi", "pi")
CANNOT_SEE_QUESTIONS = ("kimi",)
KEEPS_A_CLEARED_SESSION = ("codex", "opencode")
# Each one's tool for a subagent, and what it needs besides a prompt.
DELEGATE = {
    "cline": ("spawn_agent", {"systemPrompt": "Help.", "task": "GO_TOUCH"}),
    "copilot": ("task", {"agent_type": "general-purpose", "name": "helper", "mode": "sync"}),
    "kimi": ("Agent", {}),
    "opencode": ("task", {"subagent_type": "general"}),
    "qwen": ("agent", {"subagent_type": "general-purpose", "run_in_background": False}),
}
# Each one's tool for a new file, and the names of its path and content.
WRITE = {
    "cline": ("editor", "path", "new_text"),
    "copilot": ("create", "path", "file_text"),
    "gemini": ("write_file", "file_path", "content"),
    "hermes": ("write_file", "path", "content"),
    "kimi": ("Write", "path", "content"),
    "opencode": ("write", "filePath", "content"),
    "pi": ("write", "path", "content"),
    "qwen": ("write_file", "file_path", "content"),
}


def asks(client, terminal, prompt):
    terminal.say(prompt)
    terminal.see(client.recipe.asking)
    session = client.shows("needs_you")
    assert (session["waiting_for"], bool(session["tool"])) == ("permission", True)


def heard_by_model(client):
    return json.dumps(client.model.requests, ensure_ascii=False)


def test_the_whole_tour(client):
    terminal = client.open_terminal(WINDOWID=77)
    start = client.state()

    # A failing tool, then the same test passing, which earns a ticket.
    asks(client, terminal, "GO_TEST")
    terminal.answer(client.recipe.yes)
    session = client.shows("done")
    assert (session["agent"], session["project"]) == (client.agent, "shop")
    assert (session["background"], session["window_id"]) == (False, 77)
    assert session["pid"] in [process.pid for process in terminal.processes()]
    (client.project / "fixed").touch()
    asks(client, terminal, "GO_TEST")
    terminal.answer(client.recipe.yes)
    assert client.shows("done")["waiting_for"] is None
    state = client.state()
    assert state["counters"]["calls_total"] == start["counters"]["calls_total"] + 2
    assert state["gacha"]["tickets"] == start["gacha"]["tickets"] + 1

    # No.
    asks(client, terminal, "GO_DENY")
    terminal.answer(client.recipe.no)
    client.shows("done" if client.agent in GOES_ON_AFTER_NO else "idle")
    assert not (client.project / "denied").exists()

    # Yes to a long command, then Esc.
    asks(client, terminal, "GO_LONG")
    terminal.answer(client.recipe.yes)
    assert client.shows("working")["work"] == "running"
    terminal.interrupt()
    client.shows("idle")

    # Esc in the model.
    terminal.say("GO_HOLD")
    client.wait(client.model.holding.is_set, "the model's request")
    client.shows("thinking")
    terminal.interrupt()
    client.shows("idle")

    terminal.say("GO_400")
    assert client.shows("failed")["died"] is False

    terminal.say("GO_ASK")
    expected = None if client.agent in CANNOT_SEE_QUESTIONS else "question"
    assert client.shows("done")["waiting_for"] == expected

    terminal.say(client.recipe.clear)
    if client.agent not in KEEPS_A_CLEARED_SESSION:
        client.wait(lambda: client.activities() in ([], ["idle"]), "the session's end")
    client.wait(lambda: "Shall I go on?" not in terminal.screen(), "the empty screen")
    terminal.say("GO_HOLD")
    client.wait(lambda: client.activities()[-1:] == ["thinking"], "the new session")
    assert client.sessions()[-1]["id"] != session["id"]
    assert len(client.sessions()) == 1 or client.agent == "codex"
    terminal.interrupt()
    client.wait(lambda: client.activities()[-1] == "idle", "Esc")

    terminal.quit()
    client.wait(lambda: client.sessions() == [], "the session's end", seconds=10)

    # kill -9 in the middle of a turn.
    terminal = client.open_terminal()
    terminal.say("GO_HOLD")
    client.shows("thinking")
    terminal.kill()
    assert client.shows("failed")["died"] is True


@pytest.mark.clients("cline")
def test_the_whole_tour_in_the_daemon_that_an_earlier_cline_left(client):
    client.run("cline", "hub", "start")
    test_the_whole_tour(client)


@pytest.mark.clients(*(agent for agent in RECIPES if find_adapter(agent).can.answering))
def test_the_card_answers_or_leaves_it_to_the_terminal(client, window):
    terminal = client.open_terminal()

    def card_for(prompt):
        terminal.say(prompt)
        client.wait(lambda: window.cards, "the card")
        client.shows("needs_you")
        return window.cards[0]

    card = card_for("GO_TOUCH")
    assert card["detail"].startswith("make touched")
    assert card["holds_prompt"] == (client.agent != "opencode")
    assert card["holds_prompt"] == (client.recipe.asking not in terminal.screen())
    window.decide("allow")
    client.shows("done")
    assert (client.project / "touched").exists()

    card_for("GO_DENY")
    window.decide("deny", reason="Not today, 내일.")
    client.shows("done")
    assert "Not today, 내일." in heard_by_model(client)
    assert not (client.project / "denied").exists()

    card_for("GO_LONG")
    window.decide(None)
    terminal.see(client.recipe.asking)
    terminal.answer(client.recipe.yes)
    client.shows("working")


@pytest.mark.clients("opencode")
def test_the_card_answers_questions_stops_a_turn_and_allows_always(client, window):
    options = [{"label": label, "description": "A colour"} for label in ("Red", "Blue")]
    one = {"question": "One?", "header": "Colour", "options": options}
    questions = {"questions": [one, one | {"question": "Many?", "multiple": True}]}
    client.model.script["GO_PICK"] = [{"tool": "question", "input": questions}, {"text": "Chose."}]
    terminal = client.open_terminal()

    def card_for(prompt):
        terminal.say(prompt)
        return client.wait(lambda: window.cards, "the card")[0]

    assert [asked["multiple"] for asked in card_for("GO_PICK")["questions"]] == [False, True]
    window.decide("allow", answers=[{"text": "초록"}, {"chosen": [0, 1]}])
    client.shows("done")
    assert "초록" in heard_by_model(client) and "Red, Blue" in heard_by_model(client)

    card_for("GO_DENY")
    window.decide("deny", stop=True)
    client.shows("idle")
    assert "Left alone." not in terminal.screen()

    assert [grant["rule"] for grant in card_for("GO_TOUCH")["grants"]] == ["bash: make touched *"]
    window.decide("allow", always=True)
    client.shows("done")
    (client.project / "touched").unlink()
    terminal.say("GO_TOUCH")
    client.wait((client.project / "touched").exists, "the command to run unasked")
    assert not window.cards


def test_the_window_is_told_what_it_does_and_says(client, start_hub, window_lock):
    hub, terminal = Watcher(start_hub(), window=True), client.open_terminal()
    asks(client, terminal, "GO_TEST")
    # OpenCode asks the scripted model for a title.
    hub.wait_for_details(
        task="ok" if client.agent == "opencode" else "GO_TEST",
        subject=f"{client.recipe.risky}make test",
    )
    terminal.answer(client.recipe.yes)
    hub.wait_for("done", tests="failed", failing_runs=1)
    hub.wait_for_details(gist="Tested.")

    (client.project / "fixed").touch()
    asks(client, terminal, "GO_TEST")
    terminal.answer(client.recipe.yes)
    hub.wait_for("done", tests="passed")

    path = str(client.project / "cart.py")
    if client.agent in WRITE:
        tool, where, content = WRITE[client.agent]
        write = {"tool": tool, "input": {where: path, content: "pass\n"}}
    else:
        patch = "*** Begin Patch\n*** Add File: cart.py\n+pass\n*** End Patch"
        write = {"shell": f"apply_patch <<'EOF'\n{patch}\nEOF"}
    client.model.script["GO_WRITE"] = [write, {"text": "Written. Shall I test it?"}]
    terminal.say("GO_WRITE")
    while not (client.project / "cart.py").exists():
        if client.activities() == ["needs_you"]:
            hub.wait_for_details(subject="cart.py")
            terminal.press(client.recipe.yes)
        time.sleep(1)
    hub.wait_for("done", tests="stale")
    hub.wait_for_details(files=["cart.py"], gist="Shall I test it?")

    # Cline passes on only the words.
    error = {"message": "Incorrect API key."} if client.agent == "cline" else {}
    client.model.script["GO_401"] = [{"status": 401, "error": error}]
    terminal.say("GO_401")
    hub.wait_for("failed", reason="auth")
    client.wait(lambda: any(row["error"] for row in hub.details.values()), "the error's words")


@pytest.mark.clients(*DELEGATE)
def test_a_subagent_is_part_of_its_parent_s_turn(client):
    tool, arguments = DELEGATE[client.agent]
    arguments = {"description": "Helper", "prompt": "GO_TOUCH", **arguments}
    script = [{"tool": tool, "input": arguments}, {"text": "Back.", "hold": True}]
    client.model.script["GO_DELEGATE"] = script
    terminal = client.open_terminal()
    terminal.say("GO_DELEGATE")
    if client.agent == "qwen":  # it asks about the subagent first
        terminal.see("Always allow use agent")
        time.sleep(2)
        terminal.press("Enter")
        terminal.see("Approval requested by")
    terminal.see(client.recipe.asking)
    client.shows("needs_you")
    terminal.answer(client.recipe.yes)
    client.wait(client.model.holding.is_set, "the parent's next request")
    assert client.shows("thinking")["subagents"] == 0
    client.model.released.set()
    client.shows("done")


@pytest.mark.clients("hermes")
def test_a_subagent_that_may_ask_nothing_is_counted_in_its_parent_s_session(client):
    delegate = {"tool": "delegate_task", "input": {"goal": "GO_HOLD"}}
    client.model.script["GO_DELEGATE"] = [delegate, {"text": "Sent."}]
    client.open_terminal().say("GO_DELEGATE")
    client.wait(client.model.holding.is_set, "the subagent's request")
    assert client.shows("working")["subagents"] == 1
    client.model.released.set()
    client.wait(lambda: "Late." in heard_by_model(client), "the subagent's report")
    assert client.shows("done")["subagents"] == 0
