"""Over a full-screen window that is no terminal, no text shows until the user points at the pet."""

import sys

import pytest
from PIL import ImageChops

from tests.desktops.driver import FILM
from tests.support import wait_until
from tests.window.desktop import running, screenshot, xdotool
from tests.window.simulated import NOON, FakeDesktop, session, state
from tests.window.test_agents import asking
from tests.window.test_parts import MOCHI, TOTALS
from tests.window.test_permission import ask, decisions

WAITING = session("shop", "needs_you", tool="Bash")
GREETING = {"days_together": 9, "greeting": {"kind": "day", "at": NOON, "yesterday_turns": 3}}
UNASKED = {
    "call": lambda pet: pet.show(WAITING, session("blog", "needs_you")),
    "badges": lambda pet: pet.show(WAITING, session("blog"), delay_seconds_left=20),
    "permission": lambda pet: ask(pet, session="shop"),
    "bubble of pet_say": lambda pet: pet.tell("say", text="The merger is on Friday"),
    "bubble of an ending": lambda pet: pet.show(WAITING, session("blog", "failed")),
    "bubble of green tests": lambda pet: pet.tell("celebrate", project="shop", ticket=True),
    "bubble of an error": lambda pet: pet.tell("error", reason="/code/shop is full"),
    "bubble of a failed visit": lambda pet: pet.tell("visited", session="shop", failure="gone"),
    "bubble of a greeting": lambda pet: pet.show(WAITING, game=GREETING),
    "reveal": lambda pet: pet.tell("pull", **TOTALS, drawn=MOCHI, pulls=[MOCHI]),
    "trophy": lambda pet: pet.tell("cast_complete", tickets=5),
}


def start_slides(pet):
    pet.desktop.filled = pet.desktop.screen
    pet.move_focus()


def end_slides(pet):
    pet.desktop.filled = None
    pet.move_focus()


def shown(pet):
    """The names of the panels on screen. The pet itself must be there."""
    wait_until(lambda: pet.describe()["held_pose"], "the rig, which a thread makes")
    seen = pet.describe()
    assert seen["shown"] and len(pet.desktop.shown) == 1 + len(seen["panels"])
    return set(seen["panels"])


def move_onto(pet):
    x, y = pet.belly
    pet.move(x - 30, y)
    pet.move(x, y)


def reveal(pet):
    move_onto(pet)
    pet.wait(0.6)


def click(pet):
    pet.send_input("press")
    pet.send_input("release")


class SlowWorker:
    """Works at once, but hands the answers over only when the test says."""

    def __init__(self):
        self.answers = []

    def submit(self, name, job, then):
        answer = job()
        self.answers.append(lambda: then(answer))


@pytest.fixture
def pet_at_work(simulate):
    pet = simulate(answer_permissions=True)
    pet.show(WAITING)
    return pet


@pytest.fixture
def presenter(pet_at_work):
    start_slides(pet_at_work)
    return pet_at_work


@pytest.mark.parametrize("what", UNASKED)
def test_nothing_shows_but_the_pose_until_the_pet_is_hovered(presenter, what):
    UNASKED[what](presenter)
    for _ in range(3):
        assert shown(presenter) == set()
        presenter.wait(1)
    assert presenter.describe()["held_pose"] == "needs_you"
    reveal(presenter)
    assert what.split()[0] in shown(presenter)
    presenter.move(5, 5)
    presenter.wait(1)
    assert shown(presenter) == set()


@pytest.mark.parametrize("what", UNASKED)
def test_what_is_up_goes_when_the_slides_start_and_comes_back_after(pet_at_work, what):
    pet = pet_at_work
    UNASKED[what](pet)
    before = shown(pet)
    assert what.split()[0] in before
    start_slides(pet)
    assert shown(pet) == set()
    end_slides(pet)
    assert shown(pet) == before


@pytest.mark.parametrize("prefs", [{"view_mode": "debug"}, {"style": "card"}, {"style": "managed"}])
def test_no_view_or_style_shows_more(simulate, prefs):
    pet = simulate(**prefs)
    start_slides(pet)
    pet.show(WAITING)
    assert shown(pet) == set()


def test_a_pet_that_is_set_to_stay_has_no_text_either(simulate):
    pet = simulate(over_full_screen=True)
    start_slides(pet)
    pet.show(session("shop", "done"))
    assert shown(pet) == set()
    reveal(pet)
    assert "shop" in pet.texts("bubble")


def test_a_window_that_opens_over_slides_keeps_its_greeting_for_later(simulate):
    desktop = FakeDesktop()
    desktop.filled = desktop.screen
    pet = simulate(desktop, state(WAITING, game=GREETING))
    assert shown(pet) == set()
    pet.show(game=GREETING)
    end_slides(pet)
    assert "Good afternoon!" in pet.texts("bubble")


def test_a_tooltip_and_a_list_that_were_open_go_too(pet_at_work):
    pet = pet_at_work
    pet.model.sessions_asked()
    pet.point("badges", "session:shop")
    assert {"sessions", "tooltip"} <= shown(pet)
    start_slides(pet)
    assert shown(pet) == set()


@pytest.mark.parametrize("since", ["before the slides", "before the request"])
def test_a_pointer_that_only_rests_on_the_pet_reveals_nothing(simulate, since):
    pet = simulate()
    x, y = pet.belly
    if since == "before the slides":
        pet.show(WAITING)
        reveal(pet)
    start_slides(pet)
    if since == "before the request":
        reveal(pet)
        pet.show(WAITING)
    for nudge in (0, 2, -2, 3):  # the pet appears under it, and someone bumps the desk
        pet.move(x + nudge, y)
        pet.wait(1)
        assert shown(pet) == set()
    reveal(pet)
    assert "shop" in pet.texts("call")


def test_a_pointer_that_crosses_the_pet_reveals_nothing(presenter):
    x, y = presenter.belly
    for step in range(-40, 200, 10):
        presenter.move(x + step, y)
        presenter.wait(0.2)
        assert shown(presenter) == set()


def test_a_pointer_that_is_left_on_the_pet_stops_revealing(presenter):
    reveal(presenter)
    presenter.wait(14)
    assert "call" in shown(presenter)
    presenter.wait(1)
    presenter.hover()  # as when the pet's outline changes under it
    ask(presenter, session="shop")
    presenter.wait(1)
    assert shown(presenter) == set()


def test_a_click_for_the_next_slide_raises_no_terminal(presenter):
    presenter.hover()
    click(presenter)
    assert presenter.terminals.visited == [] and shown(presenter) == set()
    move_onto(presenter)
    click(presenter)
    assert presenter.terminals.visited == ["shop"]


def test_the_pet_can_be_dragged_aside_without_revealing(presenter):
    move_onto(presenter)
    presenter.send_input("press")
    x, y = presenter.belly
    for step in (20, 40, 60, 60):
        presenter.desktop.at = x - step, y
        presenter.send_input("drag")
        presenter.wait(1)
        assert shown(presenter) == set()


def test_the_menu_and_what_it_opens_show_alone(pet_at_work):
    pet = pet_at_work
    pet.model.sessions_asked()
    start_slides(pet)
    move_onto(pet)
    pet.send_input("context")
    pet.wait(1)
    assert shown(pet) == {"menu"}
    pet.click("menu", "sessions")  # which was open, but out of sight
    assert shown(pet) == {"sessions"}
    pet.press("ctrl+g")
    pet.tell("pull", **TOTALS, drawn=MOCHI, pulls=[MOCHI])
    assert shown(pet) == {"sessions", "reveal"}


def test_no_text_shows_until_the_window_is_known_to_be_a_terminal(pet_at_work):
    pet = pet_at_work
    worker = pet.model.terminals.worker = SlowWorker()
    pet.desktop.filled = pet.desktop.screen
    pet.move_focus("shop")
    assert shown(pet) == set()
    worker.answers.pop()()
    assert shown(pet) == {"badges", "call"}
    pet.move_focus()
    assert shown(pet) == set()


def test_a_late_answer_about_the_terminal_does_not_count_for_the_slides(pet_at_work):
    pet = pet_at_work
    worker = pet.model.terminals.worker = SlowWorker()
    pet.desktop.filled = pet.desktop.screen
    pet.move_focus("shop")
    pet.move_focus()
    worker.answers[0]()
    assert shown(pet) == set()


def test_a_window_that_cannot_be_looked_up_is_no_terminal(pet_at_work, simulate):
    def fail(*_):
        raise OSError("The display has gone.")

    pet = pet_at_work
    pet.terminals.is_terminal = fail
    ask(pet, session="shop", holds_prompt=True)
    start_slides(pet)
    assert shown(pet) == set() and decisions(pet) == [("q", None)]
    assert "The display has gone." in simulate.faults.pop()


def test_slides_need_not_have_the_focus(pet_at_work):
    pet = pet_at_work
    pet.desktop.inactive = {pet.desktop.screen: "slides"}
    pet.move_focus("shop")  # on another monitor
    assert shown(pet) == set()
    pet.show(session("shop"))
    assert shown(pet) == set()
    pet.desktop.inactive = {pet.desktop.screen: "shop"}
    pet.move_focus()
    assert shown(pet) == {"badges"}


def test_a_list_that_was_dragged_to_another_monitor_leaves_the_slides_there(simulate):
    desktop = FakeDesktop()
    projector = desktop.screen._replace(x=desktop.screen.right)
    desktop.screens = lambda: [desktop.screen, projector]
    pet = simulate(desktop)
    pet.show(WAITING)
    pet.model.sessions_asked()
    pet.app.panels["sessions"].drag_to(projector.x + 100, 100)
    pet.model.changed()
    assert pet.rect("sessions").overlap(projector)
    desktop.filled = projector
    pet.move_focus()
    assert shown(pet) == {"badges", "call"}


@pytest.mark.parametrize("when", ["before the slides", "during them", "while it is hovered"])
def test_a_request_that_holds_its_prompt_goes_back_to_the_terminal(pet_at_work, when):
    pet = pet_at_work
    if when != "before the slides":
        start_slides(pet)
    if when == "while it is hovered":
        reveal(pet)
    ask(pet, name="prompts too", session="shop")
    ask(pet, name="held", session="shop", holds_prompt=True)
    if when != "during them":
        assert not decisions(pet)
        start_slides(pet) if when == "before the slides" else pet.move(5, 5)
        pet.wait(1)
    assert decisions(pet) == [("held", None)]
    reveal(pet)
    assert "touch made.txt" in "".join(pet.texts("permission"))


def test_a_held_request_stays_on_the_card_over_another_sessions_terminal(pet_at_work):
    pet = pet_at_work
    pet.show(WAITING, session("blog"))
    ask(pet, session="shop", holds_prompt=True)
    pet.desktop.filled = pet.desktop.screen
    pet.move_focus("blog")
    assert "permission" in shown(pet) and not decisions(pet)


@pytest.mark.parametrize("was_armed", [True, False])
def test_the_cards_guard_starts_each_time_it_is_revealed(pet_at_work, was_armed):
    pet = pet_at_work
    if not was_armed:
        start_slides(pet)
    ask(pet, session="shop")
    pet.wait(5)
    start_slides(pet)
    for _ in range(2):
        reveal(pet)
        pet.click("permission", "allow")
        pet.click("permission", "deny")
        assert not decisions(pet)
        pet.wait(5)  # the pointer is on the card, which keeps it
        assert pet.is_enabled("permission", "allow")
        pet.move(5, 5)
        pet.wait(1)
    reveal(pet)
    pet.wait(0.5)
    pet.click("permission", "allow")
    assert decisions(pet) == [("q", "allow")]


def test_a_real_slide_shows_only_the_pet_until_the_pointer_moves_onto_it(pet):
    def is_bare():
        """Whether every pixel away from the pet is the slide's."""
        screen, near = screenshot(), pet.body.grown(40)
        screen.paste("#202020", (*near[:2], near.right, near.bottom))
        return not ImageChops.difference(screen, screen.point(lambda _: 0x20)).getbbox()

    def stroke_shows_text():
        """It may take two, since the pointer leaves the pet when that is raised over the slide."""
        x, y = pet.belly
        xdotool("mousemove", x - 10, y, "sleep", 0.1, "mousemove", x + 10, y, "sleep", 0.8)
        return pet.panel("permission")

    pet.open(answer_permissions=True)
    with asking("deploy --key hunter2") as decision:
        pet.wait_until_enabled("permission", "allow")
        pet.hover()
        with running(sys.executable, "-c", FILM):
            wait_until(lambda: not pet.describe()["panels"] and is_bare(), "the text to go")
            assert pet.describe()["held_pose"] == "needs_you"
            wait_until(lambda: screenshot().getpixel(pet.belly) != (0x20,) * 3, "the pet")
            wait_until(stroke_shows_text, "the card")
            pet.wait_until_enabled("permission", "allow")
            assert not is_bare()
            pet.click("permission", "allow")
            assert decision() == "allow"
