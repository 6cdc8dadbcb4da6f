"""The moving pet in the whole window, with no display and on the test's clock."""

import shutil
from itertools import groupby

import pytest

from chillbi.poses import TASKS
from chillbi.sprites.draw.rig import Rig
from chillbi.sprites.margins import stage_size
from chillbi.store.preferences import read_preferences
from chillbi.window.geometry import Rect
from chillbi.window.model.settings import SIZE
from chillbi.window.scene.player import MIN_TEXTURES, TEXTURE_BYTES, PosePlayer
from tests.packs import made
from tests.support import wait_until
from tests.window.simulated import FakeDesktop, session


def surface(pet):
    return next(s for s in pet.desktop.shown if s.title == "Chillbi")


def film(pet, seconds, read=lambda pet: surface(pet).image.tobytes()):
    """What it reads at each thirtieth of a second."""
    frames = []
    for _ in range(round(seconds * 30)):
        pet.wait(1 / 30)
        frames.append(read(pet))
    return frames


def seen(key):
    return lambda pet: pet.describe()[key]


def carry(pet, to, seconds=0.5, *, pause=0.3, let_go=True):
    (x, y), steps = pet.belly, round(seconds * 100)
    pet.move(x, y)
    pet.send_input("press")
    for n in range(1, steps + 1):
        pet.desktop.at = x + (to[0] - x) * n // steps, y + (to[1] - y) * n // steps
        pet.wait(0.01)
        pet.send_input("drag")
    pet.wait(pause)
    if let_go:
        pet.send_input("release")


def test_work_and_done_show_many_pictures_and_a_loop_is_uploaded_once(moving):
    pet = moving()
    pet.show(session("one", "working"))
    assert len(set(film(pet, 3))) >= 10
    pet.wait(5)
    uploads = surface(pet).uploads
    pet.wait(10)
    assert surface(pet).uploads == uploads
    pet.show(session("one", "done"))
    assert len(set(film(pet, 2))) >= 40


def test_at_rest_it_seldom_wakes_and_hidden_never(moving):
    pet = moving()
    pet.wait(10)
    wakes = pet.desktop.wakes
    pet.wait(24)
    assert 12 < pet.desktop.wakes - wakes < 60
    pet.hover()
    pet.send_input("hidden")
    assert not pet.describe()["moving"]


def test_a_pose_blends_into_the_next(moving):
    pet = moving()
    pet.show(session("one", "working", work="reading"))
    first = set(film(pet, 0.15))
    assert len(first - set(film(pet, 5))) >= 3


def test_a_change_of_work_eases_in_and_is_drawn_only_the_first_times(moving):
    pet = moving()

    def do_each_kind_of_work():
        for work in (*TASKS, None):
            pet.show(session("one", "working" if work else "thinking", work=work))
            pet.wait(7)

    do_each_kind_of_work()
    do_each_kind_of_work()
    uploads = surface(pet).uploads
    do_each_kind_of_work()
    assert surface(pet).uploads == uploads
    pet.show(session("one", "working", work="reading"))
    assert len(set(film(pet, 0.15)) - set(film(pet, 6))) == 2


def test_a_quick_tool_is_shown_long_enough_and_the_next_is_not_lost(moving):
    pet = moving()
    for work in ("reading", "searching", "editing"):
        pet.show(session("one", "working", work=work))
        pet.show(session("one", "thinking"))
    poses = film(pet, 7, seen("held_pose"))
    assert list(dict.fromkeys(poses)) == ["reading", "editing", "thinking"]
    pet.show(session("one", "working", work="testing"))
    pet.show(session("one", "needs_you"))
    assert pet.describe()["pose"] == "needs_you"


def run_quick_tools(pet, works):
    """Show a second of each kind of work and a second of thinking, and return the poses."""
    poses = []
    for work in works:
        for each in (session("one", "working", work=work), session("one", "thinking")):
            pet.show(each)
            poses += film(pet, 1, seen("held_pose"))
    return [pose for pose, _ in groupby(poses)]


def test_a_run_of_quick_tools_shows_each_kind_of_work_and_then_seldom_redraws(moving):
    pet = moving()
    assert len(set(run_quick_tools(pet, TASKS * 2)) & set(TASKS)) == len(TASKS)
    (badges,) = (each for each in pet.desktop.shown if each.title == "Chillbi badges")
    uploads = badges.uploads
    poses = run_quick_tools(pet, TASKS * 2)
    assert 2 <= len(poses) <= 3
    assert "thinking" not in poses
    assert badges.uploads - uploads <= 4
    during = badges.image
    pet.show(session("one", "working", work="reading"))
    pet.wait(2)
    assert badges.image == during


def test_a_badge_that_alternates_is_drawn_twice(moving):
    pet, pictures = moving(), []
    for activity in ("working", "thinking") * 3:
        pet.show(session("one", activity))
        pet.wait(4)
        (badges,) = (each for each in pet.desktop.shown if each.title == "Chillbi badges")
        pictures.append(badges.image)
    assert badges.uploads == 2
    assert pictures == pictures[:2] * 3 and pictures[0] != pictures[1]


@pytest.mark.parametrize("work", ["testing", None])
def test_what_lasts_is_shown_soon_after_a_run_of_quick_tools(moving, work):
    lasting = session("one", "working" if work else "thinking", work=work)
    pet, other = moving(), moving()
    run_quick_tools(pet, ["testing", "reading", "testing", "reading"])
    for each in (pet, other):
        each.show(lasting)
        each.wait(1.6)
    assert pet.describe()["held_pose"] == (work or "thinking")
    pictures = [s.image for p in (pet, other) for s in p.desktop.shown if "badges" in s.title]
    assert pictures[0] == pictures[1]


def test_the_frames_that_are_kept_are_bounded_and_go_after_the_work(moving):
    pet = moving()
    textures = pet.app.pet._player._textures
    for subagents in range(2):
        for work in TASKS:
            pet.show(session("one", "working", work=work, subagents=subagents))
            pet.wait(3.1)
    assert MIN_TEXTURES * 100_000 < textures.cost <= TEXTURE_BYTES
    pet.show()
    pet.wait(200)  # the user reads the answer, and the next turn draws nothing again
    assert textures.cost > MIN_TEXTURES * 100_000
    pet.wait(41)
    assert textures.cost < 2_000_000


def test_a_slice_plays_over_the_work_and_is_explained_once(moving, home):
    pet = moving()
    pet.show(session("one", "working", work="reading"))
    for _ in range(270):
        pet.tell("slice")
    assert "slice" in pet.speech[0]
    assert set(film(pet, 3, seen("held_pose"))) == {"reading"}
    assert pet.describe()["gesture"] is None
    pet.wait(290)
    pet.tell("slice")
    assert pet.describe()["gesture"] is None
    pet.wait(10)
    pet.tell("slice")
    assert (pet.describe()["gesture"], pet.speech) == ("sliced", None)
    assert read_preferences(home)["told_slice"] is True


def test_of_a_burst_of_characters_it_wears_the_last_and_takes_a_click(moving):
    pet = moving()
    for n in range(270):
        pet.show(gacha={"active_character_id": ("mochi", "toast")[n % 2], "revision": n})
    pet.hover()
    pet.send_input("press")
    pet.send_input("release")
    assert pet.actions("poke_pet")
    pet.wait_for(character="toast")


def test_it_swings_while_carried_and_stays_where_it_is_put(moving, home):
    pet = moving()
    x, y = pet.belly
    carry(pet, (x - 200, y - 50), pause=0, let_go=False)
    assert pet.describe()["pose"] == "dragged_left"
    assert len(set(film(pet, 0.6))) > 12
    pet.send_input("release")
    assert pet.describe()["gesture"] == "landed"
    pet.wait(2)
    assert read_preferences(home)["position"] == [400, 350]
    assert not pet.actions("poke_pet")


def test_a_toss_flies_on_bounces_and_is_remembered(moving, home):
    pet = moving()
    x, y = pet.belly
    carry(pet, (x + 100, y - 60), 0.1, pause=0)
    flight = film(pet, 3, lambda pet: (pet.body, pet.describe()["gesture"]))
    assert min(body.y for body, _ in flight) < y - 80 - 100
    assert "bounced" in {gesture for _, gesture in flight}
    assert (pet.body.bottom, pet.describe()["dragged"]) == (768, False)
    assert read_preferences(home)["position"] == [pet.body.centre[0], 768]


def test_its_eyes_follow_a_near_pointer_only(moving):
    pet = moving()

    def glances(x, y):
        for wiggle in range(14):
            pet.move(x + wiggle % 2, y)
            pet.wait(0.15)
        return pet.app.pet._player._shown.glance

    x, y = pet.belly
    assert (glances(x - 200, y), glances(x + 200, y)) == ((-3, 0), (3, 0))
    assert glances(x + 600, y) == (0, 0)


def test_stroking_is_not_poking_and_passing_by_is_neither(moving):
    pet = moving()
    x, y = pet.belly
    for dx in range(-30, 30, 5):
        pet.move(x + dx, y)
    assert pet.describe()["gesture"] is None
    for dx in (-20, 20, -20, 20, -20):
        pet.move(x + dx, y)
        pet.wait(0.15)
    assert (pet.describe()["gesture"], pet.speech) == ("stroked", None)
    assert len(pet.actions("poke_pet")) == 1


def test_no_card_flashes_up_after_the_pointer_has_left(simulate):
    pet = simulate()
    pet.move(*pet.belly)
    pet.wait(0.3)
    pet.move(5, 5)
    for _ in range(40):
        pet.wait(0.05)
        assert not pet.panel("status")


def test_at_an_edge_it_tucks_in_and_comes_out_when_needed(moving, home):
    pet = moving()
    carry(pet, (1365, 300))
    pet.wait(1)
    assert (pet.describe()["pose"], pet.body.centre[0]) == ("peeking_left", 1366)
    assert read_preferences(home)["tucked"] is True
    pet.show(session("one", "needs_you"))
    pet.wait(30)
    assert (pet.describe()["pose"], pet.body.right) == ("needs_you", 1358)
    carry(pet, (700, 300))
    assert read_preferences(home)["tucked"] is False


def test_it_does_not_tuck_in_between_two_monitors(moving):
    desktop = FakeDesktop()
    desktop.screens = lambda: [desktop.screen, Rect(1366, 0, 1366, 768)]
    pet = moving(desktop)
    carry(pet, (1365, 300))
    pet.move(0, 0)
    pet.wait(6)
    assert (pet.describe()["pose"], pet.body.right) == ("calm", 1358)


def test_it_strolls_only_when_asked_to_and_never_while_it_needs_the_user(moving, home):
    pet = moving(stroll=True, position=[600, 768])
    while not pet.describe()["pose"].startswith("walking"):
        assert pet.desktop.time < 1040
        pet.wait(0.5)
    pet.wait(1)
    place = pet.body
    assert place.centre[0] != 600
    assert place.bottom == 768
    pet.show(session("one", "needs_you"))
    pet.wait(2)
    assert pet.body == place
    pet.show()
    pet.open_menu()
    pet.wait(40)
    assert pet.body == place
    assert read_preferences(home)["position"] == [600, 768]


def test_left_alone_it_stays_put_and_does_a_small_act(moving):
    pet = moving()
    place, gestures = pet.body, set()
    for _ in range(160):
        pet.wait(0.5)
        gestures.add(pet.describe()["gesture"])
    assert len(gestures - {None}) == 1
    assert not gestures & {"act1", "act2"}  # friendship unlocks these
    assert pet.body == place


def test_friendship_brings_the_keepsake(moving):
    pet = moving()
    plain = surface(pet).image
    pet.show(game={"friendship": {"level": 5}})
    pet.wait_for(keepsake=True)
    assert surface(pet).image != plain


def test_reduced_motion_gives_stills_and_no_flight(moving):
    pet = moving(reduced_motion=True, stroll=True)
    for activity in ("working", "done"):
        pet.show(session("one", activity, subagents=2))
        assert len(set(film(pet, 2))) == 1
        assert not pet.describe()["moving"]
    pet.show()
    x, y = pet.belly
    carry(pet, (x + 100, y - 60), 0.1, pause=0)
    pet.move(0, 0)
    pet.wait(60)
    assert pet.body.bottom == 340


def test_the_picture_keeps_its_size_in_a_card(moving):
    pet = moving(style="card")
    pet.show(session("one", "done"), boss_alert=3)
    assert set(film(pet, 0.5, lambda pet: surface(pet).rect)) == {pet.body}


def test_hidden_it_leaves_the_screen_and_rests_until_it_is_wanted(moving):
    pet = moving(only_for_agents=True)
    pet.show(session("one", "working"))
    pet.wait(1)
    pet.show()
    pet.wait(60)
    assert (pet.desktop.shown, pet.describe()["moving"]) == ([], False)
    pet.show(session("one", "working"))
    assert len(set(film(pet, 1))) > 5


def test_a_mood_that_flickers_makes_its_entrance_once(moving):
    pet, counts = moving(), []
    for _ in range(2):
        pet.show(mood="panting")
        counts.append(len(set(film(pet, 1.2))))
        pet.show()
        pet.wait(1)
    assert counts[0] > 20 > 8 > counts[1]


def test_in_the_top_left_corner_its_sign_and_companions_are_on_the_screen(moving):
    pet = moving(position=[-9000, -9000])
    pet.show(session("one", "needs_you", subagents=3))
    pet.wait(3.2)
    left, top, _, _ = surface(pet).image.getchannel("A").point(lambda a: a > 128).getbbox()
    assert min(surface(pet).rect.x + left, surface(pet).rect.y + top) >= 0


def test_a_new_size_shows_in_its_place_at_once(moving):
    pet = moving()
    pet.model.change(SIZE, "large")
    assert surface(pet).rect[2:] == stage_size(220)


def test_a_pack_whose_art_goes_keeps_moving_without_a_fault(moving, simulate, home):
    shelf = home.parent / ".codex" / "pets"
    made.pack(shelf / "cat")
    pet, worn = moving(), {"active_character_id": "pack_cat"}
    pet.show(gacha=worn)
    pet.wait_for(character="pack_cat")
    pet.wait(3)
    for folder in (shelf, home / "pack-cache"):
        shutil.rmtree(folder)
    pet.show(session("one", "working"), gacha=worn)
    wait_until(lambda: len(set(film(pet, 0.5))) > 4)
    assert not simulate.faults


def test_a_drag_ends_where_the_button_is_released_though_no_move_was_reported(simulate):
    pet = simulate(reduced_motion=True)
    x, y = pet.belly
    pet.move(x, y)
    pet.send_input("press")
    pet.desktop.at = x - 300, y - 200
    pet.send_input("release")
    assert pet.belly == (x - 300, y - 200)


def test_a_loop_shows_the_same_pictures_once_they_are_all_uploaded(moving, monkeypatch):
    def pictures():
        pet = moving()
        pet.show(session("one", "working"))
        shown = film(pet, 13)
        pet.show(session("one", "failed"))
        return shown + film(pet, 0.5)

    with monkeypatch.context() as patch:
        patch.setattr(PosePlayer, "_replay", lambda *_: pytest.fail("it replays"))
        with pytest.raises(pytest.fail.Exception):
            pictures()
    replayed = pictures()
    monkeypatch.setattr(PosePlayer, "_try_replay", lambda *_: None)
    assert sum(a != b for a, b in zip(replayed, pictures(), strict=True)) == 0


def test_a_character_that_fails_to_draw_is_replaced_and_keeps_moving(moving, simulate, monkeypatch):
    def draw_staged(rig, *arguments, really_draw=Rig.draw_staged, **options):
        if broken.setdefault("rig", rig) is rig:
            raise ValueError("no such part")
        return really_draw(rig, *arguments, **options)

    pet, worn, broken = moving(), {"active_character_id": "mochi"}, {}
    pet.show(gacha=worn)
    pet.wait_for(character="mochi")
    monkeypatch.setattr(Rig, "draw_staged", draw_staged)
    pet.show(session("one", "working"), gacha=worn)
    wait_until(lambda: len(set(film(pet, 0.5))) > 4)
    assert "no such part" in simulate.faults.pop()
