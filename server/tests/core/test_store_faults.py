"""Whatever is written can be read, and what is odd in a file costs no more than itself."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chillbi.core.context import Context
from chillbi.errors import Refusal
from chillbi.machine import SensorReading
from chillbi.rules.game.shift import Flags
from chillbi.store import formats
from chillbi.system import holders
from chillbi.system.lock import find_stuck
from chillbi.toolsets import build_service
from tests.support import FakeClock, posix_only

DAY = 86400
STATES = ("state.json", "state.copy.json")
ODD = ("dreaming", -1, 10**400, 9e14, None, True, [None], {"a": None})


def event(name, session="one", **fields):
    return "agent_event", {"hook_event_name": name, "session_id": session, "cwd": "/x", **fields}


TEST = {"tool_name": "Bash", "tool_input": {"command": "pytest"}}
OPERATIONS = [
    *((name, {}) for name in ("pull_gacha", "get_pet_state", "slice_now", "leave_work")),
    ("take_a_break", {}),
    ("add_ticket", {"n": 100}),
    ("pull_gacha", {"count": 10}),
    ("exchange_crumbs", {"character_id": "mandu"}),
    ("rename_character", {"character_id": "white_tteok", "nickname": '"\\\ud800 ,\n}}}'}),
    event("UserPromptSubmit"),
    event("PostToolUseFailure", tool_use_id="red", **TEST),
    event("PostToolUse", tool_use_id="green", **TEST),
    event("Stop"),
    event("Stop", 'a",\n"sessions":{'),
]
CLOCKS = st.sampled_from([-1e9, 0, 1, DAY, 366 * DAY, 1.8e9, 2**31, 3.3e10, 1e12]) | st.floats(
    0, 4e9
)
STEPS = st.tuples(
    st.none() | CLOCKS, st.sampled_from([None, 1, 10**9]), st.sampled_from(OPERATIONS)
)


@pytest.fixture
def zone(request, monkeypatch):
    if hasattr(time, "tzset"):
        with monkeypatch.context() as patch:
            patch.setenv("TZ", request.param)
            time.tzset()
            yield
        time.tzset()
    else:
        yield


@pytest.mark.parametrize("zone", ["WEST12", "EAST-14"], indirect=True)
@settings(max_examples=40)
@given(st.lists(STEPS, min_size=3, max_size=12))
def test_whatever_is_written_can_be_read(zone, tmp_path, caplog, monkeypatch, steps):
    monkeypatch.setattr("chillbi.system.files._sync", lambda fd: None)
    home, clock = Path(tempfile.mkdtemp(dir=tmp_path)), FakeClock()
    ctx = Context(home, clock=clock, rng=Random(1), sensors=SensorReading)
    tools, pulls = build_service(["pet", "breaks"], ctx).tools, 0
    tools["poke_pet"].run(ctx, {})
    for moment, cooldown, (name, arguments) in steps:
        clock.time = clock.time + 60 if moment is None else moment
        ctx.flags = Flags(0, cooldown)
        pulls += len(tools[name].run(ctx, arguments).data.get("pulls", ()))
        assert caplog.text == ""
        live, lost = formats.parse_live((home / "live.json").read_bytes(), home, 0)
        assert (lost, live["agents"]) == ([], ctx.store.read()[0].live["agents"])
        for name in STATES:
            stored = formats.parse_collection((home / name).read_bytes(), name)
            assert stored["total_pulls"] == pulls
        assert tools["get_inventory"].run(ctx, {}).data["next_free_in_seconds"] <= 2 * DAY


def test_a_clock_at_1970_still_gives_one_free_pull_a_day(call, clock):
    clock.time = 100
    assert [call("pull_gacha")["drawn"] is None for _ in range(2)] == [False, True]
    clock.advance(5 * DAY)  # the first three days count as one: Windows has no dates for them
    assert call("pull_gacha")["total_pulls"] == 2


def test_a_clock_that_was_a_year_ahead_blocks_nothing(call, clock):
    for jump in (365 * DAY, -365 * DAY):
        clock.advance(jump)
        assert call("pull_gacha")["was_free"]
        for number in range(3):
            for name in ("PostToolUseFailure", "PostToolUse"):
                _, fields = event(name, tool_use_id=f"{name}{jump}{number}", **TEST)
                call("agent_event", **fields)
    state = call("get_pet_state")
    assert (state["gacha"]["tickets"], state["game"]["days_together"]) == (6, 2)
    assert state["gacha"]["next_free_in_seconds"] == DAY // 2


@pytest.fixture
def lived_in(call):
    call("add_ticket", n=12)
    call("pull_gacha", count=3)
    for session in ("one", "two"):
        for name in ("UserPromptSubmit", "Stop", "UserPromptSubmit", "PreToolUse"):
            call("agent_event", **event(name, session, tool_use_id="t", **TEST)[1])
    call("take_a_break")
    call("get_pet_state")
    return call("get_inventory")


def places(value, path=()):
    for key, part in value.items() if isinstance(value, dict) else ():
        yield (*path, key)
        yield from places(part, (*path, key))


def with_value(data, path, value):
    stored = parent = json.loads(data)
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = value
    return json.dumps(stored).encode()


def test_no_value_in_the_live_file_costs_more_than_its_session(call, home, lived_in, caplog):
    whole = (home / "live.json").read_bytes()
    for path in places(json.loads(whole)):
        if path == ("schema_version",) or "two" in path:
            continue
        for value in ODD:
            (home / "live.json").write_bytes(with_value(whole, path, value))
            state = call("get_pet_state")
            assert "mood" in state, (path, value, caplog.text)
            if path not in (("agents",), ("agents", "sessions")):
                assert "two" in [each["id"] for each in state["agents"]["sessions"]], (path, value)
            call("agent_event", **event("Stop")[1])
            assert "event was dropped" not in caplog.text, (path, value)
    assert not list(home.glob("*damaged*"))


def test_an_odd_value_in_the_live_file_costs_its_session(call, home, lived_in):
    path = home / "live.json"
    path.write_bytes(
        path.read_bytes().replace(b'"base_activity":"thinking"', b'"base_activity":NaN', 1)
    )
    assert [each["id"] for each in call("get_pet_state")["agents"]["sessions"]] == ["two"]


@pytest.mark.parametrize(
    ("field", "value", "default"),
    [
        ("last_free_pull_date", "1970-01-01", None),
        ("tickets", float("nan"), 0),
        ("slice_interval", "ten", 10),
        ("active_option_ids", ["honey_glaze", 5], ["honey_glaze"]),
        ("stamps", [], {}),
        ("inventory.*.count", -1, 1),
        ("inventory.*.nickname", 7, None),
        ("counters.sliced_at", "noon", None),
        ("schema_version", "1", 1),
    ],
)
def test_a_field_that_is_odd_in_both_files_costs_that_field(
    call, home, lived_in, field, value, default
):
    field = field.replace("*", next(iter(lived_in["inventory"])))
    whole = (home / "state.json").read_bytes()
    for name in STATES:
        (home / name).write_bytes(odd := with_value(whole, field.split("."), value))
    notice = call("get_inventory")["notice"]
    assert "repaired" in notice
    assert field == "schema_version" or f"without `{field}`" in notice
    expected = json.loads(with_value(whole, field.split("."), default))
    expected["revision"] += 1
    assert [json.loads((home / name).read_bytes()) for name in STATES] == [expected] * 2
    assert [aside.read_bytes() for aside in home.glob("*.damaged-*")] == [odd] * 2


@posix_only
@pytest.mark.parametrize("name", [*STATES, "live.json"])
def test_a_link_stays_a_link(call, home, tmp_path, lived_in, name):
    target = (home / name).rename(tmp_path / "synced.json")
    (home / name).symlink_to(os.path.relpath(target, home))
    for tickets, damage in ((11, None), (12, b"{")):
        if damage:
            target.write_bytes(damage)
        assert call("add_ticket")["tickets"] == tickets
        assert (home / name).is_symlink()
        assert json.loads(target.read_bytes()).get("tickets", tickets) == tickets


@pytest.mark.parametrize("main", ["whole", "damaged"])
def test_a_newer_copy_is_left_untouched(call, home, lived_in, main):
    (home / "state.copy.json").write_bytes(newer := b'{"schema_version": 2}')
    if main == "damaged":
        (home / "state.json").write_bytes(b"{")
    before = (home / "state.json").read_bytes()
    assert "state.copy.json was written by a newer Chillbi" in call("add_ticket")["reason"]
    assert [(home / name).read_bytes() for name in STATES] == [before, newer]


@posix_only
def test_a_stuck_lock_names_its_holder(ctx, home, lived_in, monkeypatch):
    lock = home / "state.lock"
    assert find_stuck(lock) is None
    hold = "import fcntl,sys; fcntl.flock(f := open(sys.argv[1]), fcntl.LOCK_EX); print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", hold, lock], **pipes) as holder:
        try:
            holder.stdout.readline()
            holder.send_signal(signal.SIGSTOP)
            os.waitpid(holder.pid, os.WUNTRACED)
            named = rf"state\.lock .* process {holder.pid} \([Pp]ython.*, stopped\)"
            with pytest.raises(Refusal, match=named):
                ctx.store.edit(timeout=1).__enter__()
            monkeypatch.setattr(holders, "_in_lock_table", lambda path: [])  # as on macOS
            assert f"process {holder.pid} " in find_stuck(lock)
        finally:
            holder.kill()
