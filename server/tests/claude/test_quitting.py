"""Claude Code tells no hook of ours that it quits, so its status file must."""

import os
import signal

import pytest

from chillbi.machine import ProcessId
from chillbi.system.processes import is_alive, own_space
from tests.claude.conftest import agents, on_each_version, wait_for
from tests.support import wait_until

pytestmark = pytest.mark.claude


@on_each_version
@pytest.mark.parametrize(("name", "deaths"), [("SIGHUP", []), ("SIGKILL", [True])])
def test_closing_the_terminal_in_mid_work_is_no_death(claude, home, name, deaths):
    claude.script["PONDER"] = [{"text": "Hmm.", "delay": 60}]
    claude.open_terminal()
    claude.type("PONDER")
    wait_for(home, "thinking")
    (session,) = agents(home)["sessions"]
    os.kill(session["pid"], getattr(signal, name))
    wait_until(lambda: not is_alive(ProcessId(own_space(), session["pid"])))
    assert [each["died"] for each in agents(home)["sessions"]] == deaths
