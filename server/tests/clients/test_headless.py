"""One turn of each real client with no terminal: as installed, and with Chillbi gone."""

import json
import shlex
import subprocess

import pytest

pytestmark = [pytest.mark.clients, pytest.mark.timeout(600)]


def command(client, prompt):
    if client.recipe.headless_needs_trust:
        client.open_terminal().quit()
    # Cline takes a single word for the name of a command.
    return [*shlex.split(client.recipe.headless), f"{prompt} now"]


def test_a_turn_is_seen_and_has_the_pet_s_tools(client):
    client.model.script["GO_ONCE"] = [
        {"shell": "make gated"},
        {"text": "Finished.", "hold": True},
    ]
    calls = client.state()["counters"]["calls_total"]
    output = client.user / "output"
    with open(output, "wb") as file:
        process = subprocess.Popen(
            command(client, "GO_ONCE"),
            cwd=client.project,
            env=client.env,
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
        )
    client.wait(lambda: (client.project / "started").exists() or process.poll(), "the command")
    assert process.poll() is None, output.read_text("utf-8")
    session = client.shows("working")
    assert (session["agent"], session["project"]) == (client.agent, "shop")
    assert (session["work"], session["background"]) == ("running", True)
    (client.project / "go").touch()
    client.shows("thinking")
    client.model.released.set()
    assert process.wait(60) == 0, output.read_text("utf-8")
    client.shows()
    assert client.state()["counters"]["calls_total"] == calls + 1
    requests = json.dumps(client.model.requests)
    assert "get_pet_state" in requests  # as a tool, or as one that the model can load
    assert "chillbi hook" not in requests


def test_it_works_on_when_chillbi_s_python_is_gone(client):
    words = command(client, "GO_TOUCH")
    client.environment.unlink()
    assert "Made." in client.run(*words)
    assert (client.project / "touched").exists()
    assert client.sessions() == []
