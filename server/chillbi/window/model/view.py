"""The hub's state, typed. A key that an older hub leaves out has its default."""

from itertools import count
from typing import NamedTuple, TypeVar

from chillbi.jsontext import Json
from chillbi.rules.sessions.tracking import URGENCY

BUSY = ("thinking", "working")
FINISHED = ("done", "failed")


class Session(NamedTuple):
    id: str = ""
    project: str = ""
    activity: str = "idle"
    seconds: float = 0  # in this activity
    pid: int | None = None
    window_id: int | None = None
    agent: str = ""
    agent_name: str = ""
    label: str = ""
    host: str | None = None
    slot: int = 0
    tool: str | None = None
    work: str | None = None
    subagents: int = 0
    waiting_for: str | None = None
    background: bool = False
    turn_seconds: float | None = None
    died: bool = False
    context_percent: float | None = None


class Quota(NamedTuple):
    agent: str = ""
    window: str = ""
    used_percent: float = 0
    resets_at: float | None = None


class Agents(NamedTuple):
    activity: str = "idle"  # of the session in focus
    focus: str | None = None  # the id of the most urgent session
    sessions: tuple[Session, ...] = ()
    quota: tuple[Quota, ...] = ()

    def find(self, session_id: str | None) -> Session | None:
        return next((session for session in self.sessions if session.id == session_id), None)


class Gacha(NamedTuple):
    active_character_id: str | None = None
    active_option_ids: tuple[str, ...] = ()
    active_name_en: str = ""
    active_name_ko: str = ""
    active_nickname: str | None = None
    active_level: int = 0
    tickets: int = 0
    next_free_in_seconds: float | None = None
    revision: int = 0

    def name(self, language: str) -> str:
        own_name = self.active_name_ko if language == "ko" else self.active_name_en
        return self.active_nickname or own_name

    @property
    def has_free_pull(self) -> bool:
        return self.next_free_in_seconds == 0

    @property
    def can_pull(self) -> bool:
        return self.tickets > 0 or self.has_free_pull


class Shift(NamedTuple):
    stress: int = 0
    boss_alert: int = 0
    boss_alertness: int = 0
    delay_seconds_left: float = 0


class Counters(NamedTuple):
    calls_total: int = 0
    calls_since_slice: int = 0
    slice_interval: int = 0
    slices_today: int = 0
    calls_to_next_ticket: int = 0


class System(NamedTuple):
    cpu_percent: float | None = None
    ram_percent: float | None = None
    battery_percent: float | None = None


class Greeting(NamedTuple):
    kind: str = ""  # "first", "morning" or "return"; empty if none is due
    at: float = 0
    away_days: int = 0
    yesterday_turns: int = 0


class Friendship(NamedTuple):
    level: int = 1
    points: float = 0
    level_at: float = 0
    next_level_at: float | None = None
    unlocked: tuple[str, ...] = ()


class Game(NamedTuple):
    days_together: int = 0
    greeting: Greeting = Greeting()
    friendship: Friendship = Friendship()
    crumbs: int = 0
    cast_complete: bool = False
    stamps: int = 0


class View(NamedTuple):
    is_known: bool = False  # False until there has been a state
    mood: str = "calm"
    idle_seconds: int = 0
    notice: str = ""
    agents: Agents = Agents()
    gacha: Gacha = Gacha()
    game: Game = Game()
    shift: Shift = Shift()
    counters: Counters = Counters()
    system: System = System()

    def without_live_parts(self) -> "View":
        """What is still true once the hub has stopped reporting."""
        return self._replace(agents=Agents(), shift=self.shift._replace(delay_seconds_left=0))


Part = TypeVar("Part", bound=NamedTuple)


def read_view(state: Json) -> View:
    return View(
        is_known="gacha" in state,
        mood=state.get("mood") or "calm",
        idle_seconds=state.get("timing", {}).get("idle_seconds", 0),
        notice=state.get("notice") or "",
        agents=_read_agents(state.get("agents") or {}),
        gacha=read_part(Gacha(), state.get("gacha")),
        game=read_part(Game(), state.get("game")),
        shift=read_part(Shift(), state.get("shift")),
        counters=read_part(Counters(), state.get("counters")),
        system=read_part(System(), state.get("system")),
    )


def read_part(defaults: Part, values: Json | None) -> Part:
    """Fill a record from the keys that have its fields' names. Null means the default."""
    known: dict[str, object] = {}
    for name, value in (values or {}).items():
        if value is not None and name in defaults._fields:
            if isinstance(value, dict):
                value = read_part(getattr(defaults, name), value)
            known[name] = tuple(value) if isinstance(value, list) else value
    return defaults._replace(**known)


def _read_agents(agents: Json) -> Agents:
    sessions: list[Session] = []
    rows = agents.get("sessions") or ()
    slots = {values.get("slot") for values in rows}
    free, taken = (slot for slot in count() if slot not in slots), set()
    for values in rows:
        session = read_part(Session(label=values.get("project") or ""), values)
        # A 1.0 server gives its sessions no slot, or all the same one.
        slot = next(free) if "slot" not in values or session.slot in taken else session.slot
        taken.add(slot)
        sessions.append(session._replace(slot=slot, activity=_known(session.activity)))
    return Agents(
        activity=_known(agents.get("activity")),
        focus=agents.get("focus"),
        sessions=tuple(sessions),
        quota=tuple(read_part(Quota(), values) for values in agents.get("quota") or ()),
    )


def _known(activity: object) -> str:
    return str(activity) if activity in URGENCY else "idle"
