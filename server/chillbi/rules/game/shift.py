"""The working shift: stress, the boss's alert and breaks, all computed from timestamps."""

from random import Random
from typing import Annotated, NamedTuple, TypedDict

MAX_STRESS = 100
HIGH_STRESS = 80  # from here on the pet looks stressed, and suggests a break
MAX_ALERT = 5
DEFAULT_ALERTNESS = 50
DEFAULT_COOLDOWN = 300
DELAY_SECONDS = 20
ENDS_AFTER_SECONDS = 2 * 60 * 60


class Flags(NamedTuple):
    """The boss's settings from a process's command line. None means that a flag was not given."""

    alertness: int | None = None
    cooldown: int | None = None


class Shift(TypedDict):
    began_at: float
    active_at: float
    stress: int
    stress_at: float  # when the minute now being counted began
    boss_alert: Annotated[int, lambda level: level <= MAX_ALERT]
    alert_at: float  # when the cooldown now being counted began
    alertness: int
    cooldown: Annotated[int, lambda seconds: seconds < 1e15]
    waits: list[float]  # the deadlines of delayed breaks


def new_shift(now: float) -> Shift:
    return Shift(
        began_at=now,
        active_at=now,
        stress=0,
        stress_at=now,
        boss_alert=0,
        alert_at=now,
        alertness=DEFAULT_ALERTNESS,
        cooldown=DEFAULT_COOLDOWN,
        waits=[],
    )


def has_ended(shift: Shift, now: float) -> bool:
    return now - shift["active_at"] >= ENDS_AFTER_SECONDS


def settle(shift: Shift, now: float) -> None:
    """Bring the levels up to `now`. A clock that was set back only restarts the counts."""
    shift["active_at"] = min(shift["active_at"], now)
    shift["waits"] = [end for end in shift["waits"] if now < end <= now + DELAY_SECONDS + 1]
    if has_ended(shift, now):
        shift["stress"] = shift["boss_alert"] = 0
        return
    minutes, rest = divmod(max(0, now - shift["stress_at"]), 60)
    shift["stress"] = min(MAX_STRESS, shift["stress"] + int(minutes))
    shift["stress_at"] = now - rest
    cooldowns, rest = divmod(max(0, now - shift["alert_at"]), max(1, shift["cooldown"]))
    shift["boss_alert"] = max(0, shift["boss_alert"] - int(cooldowns))
    shift["alert_at"] = now - rest


def adopt(shift: Shift, flags: Flags, now: float) -> None:
    """Store a process's flags in a settled shift, so that processes with no flags use them too."""
    if flags.alertness is not None:
        shift["alertness"] = flags.alertness
    if flags.cooldown is not None and flags.cooldown != shift["cooldown"]:
        # Keep the elapsed share of the cooldown, or two servers with different flags would keep the
        # alert from falling.
        served = (now - shift["alert_at"]) / max(1, shift["cooldown"])
        shift["alert_at"] = max(0, now - served * flags.cooldown)
        shift["cooldown"] = flags.cooldown


def relieve(shift: Shift, relief: int, now: float, rng: Random) -> None:
    """Lower stress by `relief`, which may be negative, and maybe raise the boss's alert."""
    shift["stress"] = min(MAX_STRESS, max(0, shift["stress"] - relief))
    shift["stress_at"] = now
    if rng.randrange(100) < shift["alertness"]:
        if shift["boss_alert"] == 0:
            shift["alert_at"] = now
        shift["boss_alert"] = min(MAX_ALERT, shift["boss_alert"] + 1)


def go_home(shift: Shift, now: float) -> None:
    shift["stress"] = shift["boss_alert"] = 0
    shift["stress_at"] = now


def end_wait(shift: Shift, deadline: float) -> None:
    if deadline in shift["waits"]:
        shift["waits"].remove(deadline)
