"""How panels, settings and phrases are declared, placed and woken."""

import gc
import json
import string
from itertools import combinations, product

import pytest

from chillbi.store.preferences import PREFERENCES
from chillbi.window import panels
from chillbi.window.geometry import Rect
from chillbi.window.model import prefs
from chillbi.window.model.prefs import DECLARED, Prefs, Setting
from chillbi.window.model.words import Phrase
from chillbi.window.panels import find_panels
from chillbi.wire.messages import NewState
from tests.window.simulated import FakeDesktop, session

NEW_PANEL = """
from chillbi.window.model.prefs import Setting
from chillbi.window.model.words import Phrase
from chillbi.window.kit.dialog import Dialog

LOUD = Setting("loud", False, Phrase("Loud", "크게"), page="look")

class Weather(Dialog):
    name, title, icon = "weather", Phrase("Weather", "날씨"), "star"

    def facts(self):
        return [self.model.prefs[LOUD]] if self.wanted else None

    def draw(self):
        return self.framed(300, 200)
"""


def test_one_new_module_adds_a_panel_and_a_setting(simulate, tmp_path, monkeypatch, request):
    (tmp_path / "weather.py").write_text(NEW_PANEL, encoding="utf-8")
    monkeypatch.setattr(panels, "__path__", [*panels.__path__, str(tmp_path)])
    request.addfinalizer(lambda: prefs.DECLARED.pop("loud"))
    pet = simulate()
    pet.open_menu()
    pet.click("menu", "weather")
    assert pet.texts("weather") == ["Weather"]
    pet.click("toolbar", "settings")
    pet.click("settings", "loud")
    assert Prefs(pet.model.home)[DECLARED["loud"]] is True
    with pytest.raises(ValueError, match="loud is declared twice"):
        Setting("loud", True)


def test_each_bad_preference_gives_its_own_default(tmp_path):
    stored = {"size": ["large"], "volume": 900, "quiet": "yes", "position": [1, "2"]}
    stored |= {"answer_permissions": 1, "style": "round", "language": "ko"}
    (tmp_path / PREFERENCES).write_text(json.dumps(stored), encoding="utf-8-sig")
    find_panels()
    read = Prefs(tmp_path)
    assert [s.key for s in DECLARED.values() if read[s] != s.default] == ["language"]


def test_both_languages_take_the_same_values():
    find_panels()
    phrases = [value for value in gc.get_objects() if type(value) is Phrase]
    assert len(phrases) > 100
    for pair in phrases:
        english, korean = ({f for _, f, _, _ in string.Formatter().parse(p) if f} for p in pair)
        assert english == korean, pair


@pytest.mark.parametrize(
    ("change", "wakes"),
    [
        ({"idle": 12, "stress": 21}, False),
        ({"idle": 300}, True),
        ({"stress": 90}, True),
        ({"mood": "happy"}, True),
        ({"boss_alert": 1}, True),
        ({"delay_seconds_left": 5}, True),
        ({"gacha": {"revision": 2}}, True),
        ({"gacha": {"next_free_in_seconds": 7198}}, False),
    ],
)
def test_only_a_state_that_changes_something_in_sight_wakes_the_loop(simulate, change, wakes):
    pet = simulate()
    woken = []
    pet.model.hub.on(NewState, woken.append)
    pet.show(**change)
    assert bool(woken) == wakes


def test_the_boss_appears_when_nothing_else_changes(simulate):
    pet = simulate()
    pet.show(boss_alert=2)
    assert pet.describe()["boss"] == 2


@pytest.mark.parametrize("position", list(product([-9000, 9000], repeat=2)), ids=str)
def test_in_each_corner_all_is_on_the_screen_and_nothing_overlaps(simulate, position):
    pet = simulate(position=position)
    pet.tell("say", text="word " * 40)
    pet.show(session(), boss_alert=3)
    pet.hover()
    pet.wait(1)
    rects = [pet.rect(name) for name in ("bubble", "toolbar", "status", "badges")]
    rects.append(pet.app.pet.layout.scene)
    assert all(rect.kept_in(pet.desktop.screen) == rect for rect in rects)
    assert [pair for pair in combinations(rects, 2) if Rect.overlap(*pair)] == []


TOTALS = {
    "was_free": False,
    "owned_count": 1,
    "tickets": 0,
    "total_pulls": 10,
    "next_free_in_seconds": 9,
    "crumbs": 0,
}
MOCHI = {
    "category": "tteok",
    "crumbs": 0,
    "id": "mochi",
    "rarity": 3,
    "name_en": "Mochi",
    "name_ko": "모찌",
    "owned_count": 1,
}
OPENERS = {
    "status": lambda pet: pet.hover(),
    "reveal": lambda pet: pet.tell("pull", **TOTALS, drawn=MOCHI, pulls=[MOCHI] * 10),
    "trophy": lambda pet: pet.tell("cast_complete", tickets=5),
    "bubble": lambda pet: pet.tell("say", text="word " * 40),
    "permission": lambda pet: pet.tell("permission", id="a", project="", tool="Bash", detail="ls"),
    "settings": lambda pet: pet.click("toolbar", "settings"),
}


@pytest.mark.parametrize("position", [None, (320, 0), (320, 320), (320, 480)], ids=str)
@pytest.mark.parametrize("name", OPENERS)
def test_on_a_small_screen_no_panel_covers_the_pet(simulate, name, position):
    pet = simulate(FakeDesktop((640, 480)), position=position, answer_permissions=True)
    pet.show(session("one"), session("two"))
    OPENERS[name](pet)
    pet.wait(1)
    rects = {shown: pet.rect(shown) for shown in pet.describe()["panels"]}
    assert name in rects
    assert all(rect.kept_in(pet.desktop.screen) == rect for rect in rects.values())
    assert [shown for shown, rect in rects.items() if rect.overlap(pet.body)] == []


def test_a_permission_card_stays_readable_on_a_small_screen(simulate):
    def width(size):
        pet = simulate(FakeDesktop(size), position=[320, 480], answer_permissions=True)
        pet.tell(
            "permission",
            id="a",
            project="",
            tool="Bash",
            detail="echo\n" * 30,
            description="word " * 40,
        )
        return pet.rect("permission").width

    assert width((640, 480)) >= int(0.8 * width((1366, 768)))


def test_a_panel_shrinks_when_the_pet_takes_its_room(simulate):
    pet = simulate(FakeDesktop((640, 480)), position=[0, 320], view_mode="debug")
    before = pet.rect("status")
    pet.hover()
    pet.send_input("press")
    for _ in range(22):
        pet.desktop.at = (pet.desktop.at[0] + 10, pet.desktop.at[1])
        pet.send_input("drag")
        pet.wait(0.05)
    assert pet.rect("status").width < before.width
    assert not pet.rect("status").overlap(pet.body)


def test_dialogs_fit_a_small_screen_at_twice_the_scale(simulate):
    pet = simulate(FakeDesktop(scale=2))
    assert pet.body.height == 320
    for name in ("settings", "collection"):
        pet.click("toolbar", name)
        if name == "collection":
            pet.answer_inventory()
        assert pet.rect(name).kept_in(pet.desktop.screen) == pet.rect(name)
        pet.click(name, "close")
        assert not pet.panel(name)


def test_a_bubble_that_only_moves_is_not_drawn_again(simulate):
    pet = simulate(position=[600, 500])
    pet.tell("say", text="Hello")
    pet.hover()
    before = pet.rect("bubble")
    pet.send_input("press")
    for step in range(1, 9):
        pet.desktop.at = (pet.desktop.at[0] + 10 * step, pet.desktop.at[1])
        pet.send_input("drag")
        pet.wait(0.05)
    assert pet.rect("bubble") != before and pet.surface("bubble").uploads == 1


def test_a_panel_that_always_fails_is_logged_once_and_stops_nothing(simulate, monkeypatch):
    pet = simulate()
    monkeypatch.setattr(pet.app.panels["bubble"], "draw", lambda: 1 / 0)
    pet.tell("say", text="Hello")
    pet.click("toolbar", "settings")
    assert pet.panel("settings")
    assert "ZeroDivisionError" in simulate.faults.pop()
