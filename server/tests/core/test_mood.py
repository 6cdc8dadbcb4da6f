import pytest

from chillbi.rules.mood import Reading
from chillbi.tools import build_service
from chillbi.tools.context import Context
from chillbi.tools.snapshot import read_snapshot


class Machine:
    """Sensors that a test sets, over the fake clock."""

    def __init__(self, home, clock):
        self.clock, self.busy, self.total, self.battery = clock, 1.0, 100.0, (None, None)
        self.ctx = Context(home, clock=clock, sensors=self.read)
        self.mood()

    def read(self):
        return Reading(self.busy, self.total, 40.0, *self.battery)

    def run(self, load, seconds=2):
        self.clock.advance(seconds)
        self.busy += seconds * load / 100
        self.total += seconds
        return self.mood()

    def mood(self):
        return read_snapshot(self.ctx)["mood"]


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
    ctx = Context(home)
    system = build_service(["pet"], ctx).tools["get_pet_state"].run(ctx, {}).data["system"]
    assert system["cpu_percent"] is system["battery_percent"] is system["battery_plugged"] is None
    assert 0 < system["ram_percent"] < 100
