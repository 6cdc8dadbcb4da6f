"""Which sessions get a badge, where it stays, and what stands for the rest."""

import pytest

from tests.window.simulated import session


@pytest.fixture
def pet(simulate):
    return simulate()


def crowd(*kinds):
    """Make a session of each activity, or of each set of fields, named and slotted in order."""
    kinds = [{"activity": kind} if isinstance(kind, str) else kind for kind in kinds]
    return [session(str(slot), slot=slot) | kind for slot, kind in enumerate(kinds)]


def old(activity, **fields):
    return {"activity": activity, "seconds": 31, **fields}


def places(pet):
    spots = pet.spots("badges").items()
    return {key[8:]: spot["rect"] for key, spot in spots if key.startswith("session:")}


def badged(pet):
    return "".join(sorted(places(pet)))


def icon_of(pet, key):
    """Return the pixels in the middle of a badge's icon, where its colour does not show."""
    x, y, _, height = pet.spots("badges")[key]["rect"]
    return pet.screenshot().crop((x + 9, y + height // 2 - 5, x + 19, y + height // 2 + 5))


@pytest.mark.parametrize("finished", [4, 6, 11])
def test_a_failure_has_a_badge_however_many_have_finished(pet, finished):
    pet.show(*crowd(*["done"] * finished, "working"))
    pet.show(*crowd(*["done"] * finished, "failed"))
    assert str(finished) in places(pet) and len(places(pet)) == min(6, finished + 1)
    assert ("more" in pet.spots("badges")) == (finished > 5)


@pytest.mark.parametrize(
    ("last", "has_badge"),
    [
        ("needs_you", True),
        ("done", True),
        (old("failed"), True),
        (old("failed", died=True), True),
        (old("done", waiting_for="question"), True),
        ({"activity": "needs_you", "background": True}, True),
        ("working", False),
        (old("done"), False),
        (old("done", shells=1), False),
        ("idle", False),
        ({"activity": "failed", "background": True}, False),
    ],
)
def test_what_takes_the_place_of_a_busy_session(pet, last, has_badge):
    pet.show(*crowd(*["thinking"] * 6, last))
    assert ("6" in places(pet)) == has_badge


def test_a_tick_yields_to_work_when_it_has_grown_old(pet):
    asks, busy = ["needs_you"] * 5, "working"
    pet.show(*crowd(*asks, {"activity": "done", "seconds": 30}, busy))
    pet.wait(20)  # the bubble goes, and with it the refresh for every state
    pet.show(*crowd(*asks, {"activity": "done", "seconds": 30}, busy))
    before = places(pet)
    pet.show(*crowd(*asks, old("done"), busy))
    assert badged(pet) == "012346" and places(pet)["6"] == before["5"]


def test_no_badge_moves_while_sessions_swap_thinking_and_working(pet):
    pet.show(*crowd("idle", "idle", *["working"] * 6))
    before = places(pet)
    for step in range(8):
        kinds = ["working" if (step >> slot % 3) & 1 else "thinking" for slot in range(8)]
        pet.show(*crowd(*kinds))
        assert places(pet) == before


@pytest.mark.parametrize(
    ("hidden", "worst", "counts"),
    [
        (["done", "needs_you", "failed"], 1, "1 waiting · 1 failed · 1 done"),
        (["working", {"activity": "failed", "background": True}], 1, "1 failed · 1 busy"),
        ([old("done"), "working", "idle"], 1, "1 done · 1 busy · 1 idle"),
        (["idle", "done"], 1, "1 done · 1 idle"),
    ],
)
def test_the_overflow_shows_the_worst_that_it_hides(pet, hidden, worst, counts):
    pet.show(*crowd(hidden[worst]))
    expected = icon_of(pet, "session:0")
    pet.show(*crowd(*[old("needs_you")] * 6, *hidden))
    assert icon_of(pet, "more") == expected and f"+{len(hidden)}" in pet.texts("badges")
    pet.point("badges", "more")
    assert pet.texts("tooltip") == [f"{len(hidden)} more: {counts}"]


def test_the_last_badge_of_a_crowd_comes_down_beside_the_pet(pet):
    sessions = crowd(*["working"] * 6)
    pet.show(*sessions)
    pet.show(sessions[5])
    assert pet.rect("badges").y >= pet.body.y


@pytest.mark.parametrize("position", [[700, 500], [1210, 676]])
def test_a_call_stays_near_a_small_pet_with_many_badges(simulate, position):
    pet = simulate(size="small", position=position)
    pet.show(*crowd("needs_you"))
    alone = pet.rect("call")
    pet.show(*crowd("needs_you", *["working"] * 11))
    call = pet.rect("call")
    assert call.y == alone.y and call.x < pet.body.centre[0] < call.right
    assert not call.overlap(pet.rect("badges"))


def test_the_card_and_the_list_leave_room_for_a_call_beside_many_badges(simulate):
    pet = simulate(size="small")
    pet.show(*crowd(*["working"] * 12))
    pet.hover()
    pet.wait(1)
    before = pet.rect("status")
    pet.show(*crowd("needs_you", *["working"] * 11))
    assert pet.rect("status") == before and before.right < pet.rect("call").x
    pet.click("badges", "more")
    assert not pet.rect("sessions").overlap(pet.rect("call"))
