"""What Cline's recording does not have: its daemon, and several commands in one call."""

import json
import os
import sqlite3
from contextlib import closing

import pytest

from chillbi.agents.cline import daemon
from tests.clients.replay import Player


def test_the_daemon_s_log_names_the_terminal_and_tells_when_it_lets_go(tmp_path):
    assert not daemon.place_of(tmp_path, "s").has_terminal
    (tmp_path / "db").mkdir()
    with closing(sqlite3.connect(tmp_path / "db" / "hub-events-hub-production.db")) as log:
        log.execute(
            "CREATE TABLE hub_events(sequence INTEGER PRIMARY KEY,event,session_id,envelope_json)"
        )

        def add(event, session, **payload):
            row = event, session, json.dumps({"payload": payload})
            log.execute("INSERT INTO hub_events VALUES (NULL, ?, ?, ?)", row)
            log.commit()

        add("hub.client.registered", None, clientId="ours", metadata={"pid": os.getpid()})
        add("hub.client.registered", None, clientId="other", metadata={"pid": os.getppid()})
        add("run.started", "s", clientId="other")
        add("session.detached", "s")
        assert daemon.was_left(tmp_path, "s")
        add("run.started", "s", clientId="ours")
        assert not daemon.was_left(tmp_path, "s")
        assert daemon.place_of(tmp_path, "s").process.pid == os.getpid()


@pytest.mark.parametrize(("failing", "verdict"), [("ls gone", "passed"), ("pytest", "failed")])
def test_a_test_among_several_commands_is_judged_by_its_own_result(ctx, failing, verdict):
    commands = ["ls gone", "pytest", "pwd"]
    failure = {"error": "Command exited with code 1"}
    output = [{"result": ""} | (failure if each == failing else {}) for each in commands]
    call = {"id": "c", "name": "run_commands", "input": {"commands": commands}, "output": output}
    player = Player(ctx, "cline")
    for name in ("agent_start", "tool_call", "tool_result", "agent_end"):
        player.play([{"hook": "", "payload": {"hookName": name, "taskId": "s", name: call}}])
    assert [(row["activity"], row["tests"]) for row in player.sessions()] == [("done", verdict)]
