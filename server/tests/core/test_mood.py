import sys
from pathlib import Path

import pytest

from chillbi.core.context import Context
from chillbi.machine import SensorReading
from chillbi.system.sensors import read_linux, read_with_psutil
from chillbi.toolsets import build_service
from tests.support import shown_state


class Machine:
    """Sensors that a test sets, over the fake clock."""

    def __init__(self, home, clock):
        self.clock, self.busy, self.total, self.battery = clock, 1.0, 100.0, (None, None)
        self.ctx = Context(home, clock=clock, sensors=self.read)
        self.mood()

    def read(self):
        return SensorReading(self.busy, self.total, 40.0, *self.battery)

    def run(self, load, seconds=2):
        self.clock.advance(seconds)
        self.busy += seconds * load / 100
        self.total += seconds
        return self.mood()

    def mood(self):
        return shown_state(self.ctx)["mood"]


@pytest.fixture
def machine(home, clock):
    return Machine(home, clock)


@pytest.mark.parametrize(
    ("loads", "mood"),
    [
        ((10, 10), "calm"),
        ((25, 55), "surprised"),
        ((26, 55), "calm"),
        ((10, 50), "calm"),
        ((10, 95), "surprised"),
        ((70, 80), "panting"),
        ((70, 79), "calm"),
    ],
)
def test_cpu_moods(machine, loads, mood):
    assert [machine.run(load) for load in loads][-1] == mood


def test_a_burst_of_reads_does_not_flicker(machine):
    machine.run(10)
    assert machine.run(90) == "surprised"
    assert {machine.run(0, seconds=0.1) for _ in range(9)} == {"surprised"}


def test_a_mean_over_a_long_time_sets_no_mood(machine):
    assert machine.run(95, seconds=600) == "calm"


def test_first_match_wins(machine, call):
    call("slice_now")
    machine.battery = (19, False)
    assert machine.run(99) == "drowsy"
    machine.battery = (19, True)
    assert machine.run(99) == "joyful"
    assert machine.run(99, seconds=5) == "panting"
    assert machine.run(5) == "happy"
    assert machine.run(5, seconds=20) == "calm"
    assert machine.run(5, seconds=1800) == "lonely"


def test_reading_does_not_change_the_mood_it_reports(call, clock):
    call("pet_say", text="hi")
    clock.advance(1801)
    states = [call("get_pet_state") for _ in range(9)]
    assert {state["mood"] for state in states} == {"lonely"}
    assert states[-1]["counters"]["slices_today"] == 1


def test_a_failing_sensor_gives_null(home, monkeypatch):
    def broken():
        raise RuntimeError("no such sensor")

    monkeypatch.setattr("psutil.sensors_battery", broken)
    monkeypatch.setattr("psutil.cpu_times", broken)
    ctx = Context(home, sensors=read_with_psutil)
    system = build_service(["pet"], ctx).tools["get_pet_state"].run(ctx, {}).data["system"]
    assert system["cpu_percent"] is system["battery_percent"] is system["battery_plugged"] is None
    assert 0 < system["ram_percent"] < 100


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_linux_s_own_files_read_as_psutil_reads_them():
    before, ours, after = read_with_psutil(), read_linux(Path("/")), read_with_psutil()
    assert before.cpu_total - 0.01 <= ours.cpu_total / 100 <= after.cpu_total + 0.01
    assert before.cpu_busy - 0.01 <= ours.cpu_busy / 100 <= after.cpu_busy + 0.01
    assert ours.ram_percent == pytest.approx(before.ram_percent, abs=5)


MOUSE = {"type": "Battery", "scope": "Device", "capacity": "3", "online": "1"}


@pytest.mark.parametrize(
    ("supplies", "expected"),
    [
        ({"A-mouse": MOUSE}, (None, None)),
        ({"A-mouse": MOUSE, "BAT1": {"capacity": "18", "status": "Discharging"}}, (18, False)),
        ({"AC": {"type": "Mains", "online": "1"}, "BAT0": {"capacity": "101"}}, (100, True)),
        ({"BAT0": {}, "BAT1": {"capacity": "80", "status": "Not charging"}}, (80, True)),
        ({"BAT0": {"capacity": "full"}}, (None, None)),
    ],
)
def test_a_linux_battery(tmp_path, supplies, expected):
    for name, values in supplies.items():
        (folder := tmp_path / "sys" / "class" / "power_supply" / name).mkdir(parents=True)
        for key, value in ({"type": "Battery"} | values).items():
            (folder / key).write_text(f"{value}\n")
    assert read_linux(tmp_path) == (None, None, None, *expected)
