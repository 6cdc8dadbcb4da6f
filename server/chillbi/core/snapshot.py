"""The state as callers see it: what `get_pet_state` returns and the hub broadcasts."""

from chillbi.core.context import Context
from chillbi.core.corrections import current_agents
from chillbi.core.game import game_view
from chillbi.core.ownership import active_character
from chillbi.jsontext import Json
from chillbi.rules.game import calls, gacha, mood, shift
from chillbi.rules.game.gacha import Collection
from chillbi.rules.game.mood import Sample
from chillbi.rules.game.state import Live, State, idle_seconds

NOTICE_SECONDS = 24 * 60 * 60


def read_snapshot(ctx: Context) -> Json:
    """Look without counting a call."""
    state, now = ctx.store.read()
    sample = ctx.sample(state.live["sample"], now)
    return snapshot(ctx, state, sample, mood_of(state.live, sample, now), now)


def mood_of(live: Live, sample: Sample, now: float) -> str:
    sliced_at = live["counters"]["sliced_at"]
    since_slice = None if sliced_at is None else now - sliced_at
    return mood.mood(sample, idle_seconds(live, now), live["activity_at"] is not None, since_slice)


def snapshot(ctx: Context, state: State, sample: Sample, feeling: str, now: float) -> Json:
    collection, live = state
    pet = _gacha_view(ctx, collection, now)
    return {
        "mood": feeling,
        "system": {
            "cpu_percent": sample["cpu_percent"],
            "cpu_sample_seconds": sample["seconds"] and round(sample["seconds"], 1),
            "ram_percent": sample["ram_percent"],
            "battery_percent": sample["battery_percent"],
            "battery_plugged": sample["battery_plugged"],
        },
        "counters": counters_view(state, now),
        "timing": {
            "session_seconds": int(max(0, now - ctx.started_at)),
            "idle_seconds": int(idle_seconds(live, now)),
        },
        "gacha": pet,
        "game": game_view(state, pet["active_character_id"], now),
        "shift": _shift_view(live["shift"], now),
        "agents": current_agents(ctx, live["agents"], now),
        **notice_view(live, now),
    }


def counters_view(state: State, now: float) -> Json:
    counters, interval = state.live["counters"], state.collection["slice_interval"]
    return {
        "calls_total": counters["calls_total"],
        "calls_since_slice": counters["calls_since_slice"],
        "slice_interval": interval,
        "slices_today": calls.slices_today(counters, now),
        "calls_to_next_ticket": calls.to_next_ticket(counters, interval),
    }


def collection_totals(ctx: Context, collection: Collection, now: float) -> Json:
    return _totals(collection, active_character(ctx, collection).id, now)


def _totals(collection: Collection, active_id: str | None, now: float) -> Json:
    return {
        "active_character_id": active_id,
        "tickets": collection["tickets"],
        "total_pulls": collection["total_pulls"],
        "owned_count": len(collection["inventory"]),
        "next_free_in_seconds": gacha.next_free_in(collection, now),
    }


def notice_view(live: Live, now: float) -> Json:
    notice = live["notice"]
    return {"notice": notice["text"]} if notice and now - notice["at"] < NOTICE_SECONDS else {}


def _gacha_view(ctx: Context, collection: Collection, now: float) -> Json:
    active = active_character(ctx, collection)
    return {
        **_totals(collection, active.id, now),
        "active_option_ids": collection["active_option_ids"],
        "active_name_en": active.name_en,
        "active_name_ko": active.name_ko,
        "active_nickname": active.nickname,
        "active_level": active.level,
        "revision": collection["revision"],
    }


def _shift_view(current: shift.Shift, now: float) -> Json:
    deadline = max(current["waits"], default=None)
    return {
        "stress": current["stress"],
        "boss_alert": current["boss_alert"],
        "on_shift": not shift.has_ended(current, now),
        "boss_alertness": current["alertness"],
        "boss_alertness_cooldown": current["cooldown"],
        "delay_ends_at": deadline,
        "delay_seconds_left": 0 if deadline is None else round(deadline - now, 1),
    }
