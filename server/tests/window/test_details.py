"""What each session does and says: in its row, in bubbles, and never where others can see it."""

import pytest

from tests.window.simulated import NOON, FakeDesktop, session
from tests.window.test_day import report

PUSH = "rm -rf build && git push --force origin HEAD"
ASKS = session("shop", "needs_you", tool="Bash", work="running", agent_name="Claude", seconds=130)
WANTS = {"task": "Fix the login", "purpose": "Clean and force push", "subject": PUSH}
HARM = "Destroys remote history · Deletes files for good"
ENDED = session("blog", "done", turn_seconds=250, seconds=1)
SAID = {"task": "New theme", "gist": "It moved.", "reply": "It moved. The feed is next."}


@pytest.fixture
def pet(simulate):
    return simulate()


def text(pet, panel):
    return " ".join(pet.texts(panel))


def on_screen(pet):
    return " ".join(text(pet, panel) for panel in pet.describe()["panels"])


def present(pet):
    pet.open_menu()
    pet.click("menu", "presenting")


@pytest.mark.parametrize(
    ("row", "details", "expected"),
    [
        (
            ASKS,
            WANTS,
            f"2 min Claude shop Fix the login wants to: Clean and force push {PUSH} {HARM}",
        ),
        (ASKS, {"subject": "make"}, "wants to run a command make"),
        (ASKS | {"work": None, "tool": "mcp__mail__send"}, {}, "wants to use send"),
        (ASKS, {"subject": "ls ↵ git reset --hard"}, "Throws away work in git"),
        (ASKS | {"work": "searching"}, {"subject": "rm x"}, "wants to search rm x"),
        (session("a", work="running"), {"subject": "rm x"}, "running rm x"),
        (ASKS | {"waiting_for": "question"}, {"question": "Red?"}, "asks: Red?"),
        (ASKS | {"waiting_for": "question"}, {"gist": "An old reply."}, "shop has a question"),
        (ENDED, SAID, 'took 4 min  blog New theme done · "It moved."'),
        (ENDED | {"tests": "failed"}, SAID, 'tests failing · "It moved."'),
        (ENDED | {"tests": "passed"}, {"file_count": 1}, "tests pass · 1 file changed"),
        (ENDED | {"tests": "stale", "waiting_for": "question"}, SAID, "tested · asks: It moved."),
        (
            session("infra", work="editing", seconds=2, seconds_in_turn=380),
            {"subject": "network.tf", "file_count": 4},
            "6 min  infra editing network.tf · 4 files changed",
        ),
        (session("a", "thinking"), {"files": ["b.py", "a.py"]}, "thinking · last edited b.py"),
        (session("a", "thinking"), {"subject": "ls", "gist": "An old reply."}, "a thinking"),
        (
            session("a", "failed", reason="rate_limit", resets_at=NOON + 4000),
            {"error": "Limit hit"},
            "hit its usage limit · resets at 13:06, in 1 h 6 min",
        ),
        (session("a", "failed", reason="server"), {"error": "529"}, 'server error · "529"'),
    ],
)
def test_a_row_says_why(pet, row, details, expected):
    pet.show(row)
    pet.tell_details(**{row["id"]: details})
    pet.click("toolbar", "sessions")
    assert text(pet, "sessions").endswith(expected)


def test_a_limit_with_no_time_takes_that_of_its_agents_spent_quota(pet):
    quota = [
        {"agent": agent, "window": "5h", "used_percent": used, "resets_at": NOON + seconds}
        for agent, used, seconds in (("a", 97, 600), ("a", 40, 9000), ("b", 99, 9000))
    ]
    pet.show(session("one", "failed", agent="a", reason="rate_limit"), quota=quota)
    assert pet.texts("bubble")[1:] == ["hit its usage limit", "resets at 12:10, in 10 min"]


def test_old_failures_and_questions_are_listed_above_busy_sessions(pet):
    old = [session(name, "done", seconds=99) for name in ("fine", "red", "asks")]
    pet.show(
        session("busy"), old[0], old[1] | {"tests": "failed"}, old[2] | {"waiting_for": "question"}
    )
    pet.click("toolbar", "sessions")
    listed = [key[8:] for key in pet.spots("sessions") if key.startswith("session:")]
    assert listed == ["red", "asks", "busy", "fine"]


def test_an_opened_row_has_each_line_of_a_command(pet):
    pet.show(ASKS)
    pet.tell_details(shop={"subject": "cd build ↵ make"})
    pet.tell("show_sessions")
    pet.press("right")
    assert pet.texts("sessions")[-4:-2] == ["cd build", "make"]  # two buttons follow


def test_with_sessions_the_hover_card_is_the_sessions(pet):
    pet.hover()
    pet.wait(1)
    assert "Stress" in pet.texts("status")
    pet.show(ENDED)
    assert "blog" in pet.texts("status") and "Stress" not in pet.texts("status")


def test_a_row_opens_by_its_button_and_a_click_still_goes_to_the_terminal(pet):
    pet.show(ENDED, ASKS)
    pet.tell_details(blog=SAID | {"files": ["a.py"], "file_count": 3})
    pet.hover()
    pet.wait(1)
    pet.click("status", "open:blog")
    assert {SAID["reply"], "a.py and 2 more"} <= set(pet.texts("status"))
    assert not pet.terminals.visited
    pet.click("status", "session:blog")
    pet.click("status", "open:blog")
    assert pet.terminals.visited == ["blog"] and SAID["reply"] not in pet.texts("status")


def test_the_command_opens_the_list_for_the_keys_with_the_most_urgent_row_chosen(pet):
    pet.show(ENDED, ASKS, session("c"))
    pet.tell_details(blog=SAID)
    assert pet.desktop.keyboard is None
    for _ in range(2):
        pet.tell("show_sessions")
    assert pet.panel("sessions")["hovered"] == "session:shop"
    pet.press("down", "right")
    assert SAID["reply"] in pet.texts("sessions")
    pet.press("left", "down", "enter")
    assert SAID["reply"] not in pet.texts("sessions") and pet.terminals.visited == ["c"]
    pet.press("escape")
    assert not pet.panel("sessions")


def test_the_command_brings_back_a_pet_that_stepped_aside_until_the_list_closes(pet):
    pet.show(session("a"))
    pet.desktop.filled = pet.desktop.screen
    pet.move_focus("film")
    assert pet.describe()["hidden"]
    pet.tell("show_sessions")
    pet.press("escape")
    assert pet.describe()["hidden"]


@pytest.mark.parametrize("scale", [1, 1.5])
@pytest.mark.parametrize("words", ["word " * 900, "x" * 5000, "한글🙂" * 900, " \n", "a ↵ " * 50])
def test_any_text_stays_inside_its_panel(simulate, words, scale):
    pet = simulate(FakeDesktop(scale=scale))
    pet.show(ASKS, ENDED)
    details = dict.fromkeys(("task", "subject", "gist", "reply"), words) | {"file_count": 2}
    pet.tell_details(shop=details, blog=details)
    pet.tell("show_sessions")
    pet.press("right")
    pet.point("call", "session:shop")
    pet.wait(1)
    for panel in ("sessions", "call", "bubble"):
        assert pet.rect(panel).kept_in(pet.desktop.screen) == pet.rect(panel)
        assert max(map(len, pet.texts(panel))) < 120


@pytest.mark.parametrize(
    ("row", "details", "line"),
    [
        (ASKS, {"subject": "make form", "purpose": "Build it"}, "Build it"),
        (ASKS, {"subject": PUSH, "purpose": "Tidy up"}, "Destroys remote history +1"),
        (ASKS, {"subject": "git push -f"}, "Destroys remote history"),
        (ASKS, {"subject": "make form", "purpose": "Run make form"}, " · Claude"),
        (ASKS | {"work": "testing"}, {"subject": "pytest test_form.py"}, "Run the tests"),
        (ASKS | {"work": "testing"}, {"subject": "tox && ./form"}, " · Claude"),
    ],
)
def test_the_call_shows_a_command_only_while_it_is_hovered(pet, row, details, line):
    pet.show(row)
    pet.tell_details(shop=details)
    assert pet.texts("call")[-1] == line and "rm" not in on_screen(pet)
    pet.point("call", "session:shop")
    pet.wait(0.5)
    assert details["subject"] in text(pet, "call")
    pet.move(0, 0)
    pet.wait(0.5)
    assert "rm" not in on_screen(pet)


@pytest.mark.parametrize(
    ("said", "line"),
    [
        ("Now run `make deploy`.", "Now run [command]."),
        ("I ran `git add . && git com…", "I ran [command]"),
        ("Shall I git push origin main?", "Shall I [command]?"),
        ("I ran rm -rf build, twice.", "I ran [command], twice."),
        ("npm test를 실행했어요.", "[command]를 실행했어요."),
        ("I fixed `feed.py` in git.", "I fixed feed.py in git."),
        ("I added the --json option.", "I added the --json option."),
    ],
)
def test_a_command_in_a_sentence_needs_a_hover_too(pet, said, line):
    pet.show(ENDED, ASKS | {"waiting_for": "question"})
    pet.tell_details(blog={"gist": said}, shop={"question": said})
    assert line in pet.texts("bubble") and line in pet.texts("call")
    pet.point("bubble", "bubble")
    pet.wait(1)
    assert said in text(pet, "bubble")


@pytest.mark.parametrize("style", ["shaped", "card"])
def test_the_call_names_the_agent_after_a_long_request_too(simulate, style):
    pet = simulate(style=style)
    pet.show(ASKS | {"agent_name": "OpenCode"})
    assert {"wants to run a command", " · OpenCode"} <= set(pet.texts("call"))


def test_a_call_that_appears_under_the_pointer_stays_folded(pet):
    pet.show(ASKS)
    pet.tell_details(shop=WANTS)
    pet.desktop.at = pet.spot("call", "session:shop")
    pet._under = pet.surface("call")
    pet.send_input("enter")
    pet.wait(5)
    assert "rm" not in on_screen(pet)


def test_a_bubble_has_one_line_of_detail_and_stays_with_more_while_hovered(pet):
    pet.show(ENDED)
    before = len(pet.texts("bubble"))
    pet.tell_details(blog=SAID | {"gist": "It moved, " * 30})
    assert len(pet.texts("bubble")) == before + 1 and "feed" not in on_screen(pet)
    pet.point("bubble", "bubble")
    pet.wait(1)
    for kind in ("leave", "enter"):  # as X11 sends them when the bubble grows
        pet.send_input(kind)
    pet.wait(20)
    assert {"New theme", SAID["reply"]} <= set(pet.texts("bubble"))
    pet.wait(30)
    assert not pet.panel("bubble")


def test_details_that_are_not_on_screen_do_not_wake_the_window(pet):
    pet.show(ASKS, session("busy"))
    pet.tell_details(shop=WANTS)
    pet.wait(20)
    wakes = pet.desktop.wakes
    for number in range(20):
        pet.tell_details(shop=WANTS, busy={"subject": f"{number}.py"})
    assert pet.desktop.wakes == wakes
    pet.click("toolbar", "sessions")
    assert "19.py" in pet.texts("sessions")
    pet.tell_details(busy={"subject": "last.py"})
    assert "last.py" in pet.texts("sessions")


def test_details_are_forgotten_with_the_hub(pet):
    pet.tell_details(shop=WANTS)
    pet.tell("disconnected")
    pet.tell("connected")
    pet.show(ASKS)
    assert "Clean" not in on_screen(pet)


def test_presenting_hides_every_name_and_detail_and_is_silent(simulate):
    pet = simulate(sound="all", answer_permissions=True)
    present(pet)
    names = {"agent": "secret", "agent_name": "secret", "host": "secret", "tool": "secret"}
    rows = [row | names | {"label": "secret"} for row in (ASKS, ENDED | {"failing_runs": 9})]
    pet.show(*rows, quota=[{"agent": "secret", "window": "5h", "used_percent": 99}])
    details = dict.fromkeys(("task", "subject", "purpose", "gist", "reply"), "rm secret")
    pet.tell_details(shop=details, blog=details)
    pet.tell("say", text="secret")
    pet.tell("permission", id="1", project="secret", tool="Bash", detail="secret", session="shop")
    assert pet.describe()["panels"].keys() <= {"badges", "toolbar"} and not pet.texts("badges")
    pet.hover()
    pet.move(pet.belly[0] + 20, pet.belly[1])
    pet.wait(1)
    seen = [on_screen(pet)]
    pet.point("badges", "session:shop")
    seen.append(on_screen(pet))
    pet.tell("show_sessions")
    pet.press("right")
    seen.append(on_screen(pet))
    pet.click("toolbar", "day")
    day = report(projects=1)
    day["projects"][0]["project"] = "secret"
    pet.answer("get_day_report", day)
    assert all("Session 1" in each for each in seen) and "Project 1" in on_screen(pet)
    assert "secret" not in " ".join([*seen, on_screen(pet)]).lower() and not pet.sounds
    assert "Deletes" not in " ".join(seen)


def test_presenting_outlasts_the_window_and_its_sign_ends_it_with_no_stale_news(simulate):
    present(simulate())
    pet = simulate()
    pet.show(ASKS, ENDED)
    pet.tell("say", text="Long ago")
    assert pet.model.is_presenting and not pet.panel("call")
    pet.click("badges", "presenting")
    assert "shop" in pet.texts("call") and pet.speech is None


def test_debug_has_no_button_and_a_stored_choice_still_works(simulate):
    pet = simulate(view_mode="debug")
    assert "revision" in pet.texts("status")
    pet.click("toolbar", "settings")
    assert "Compact" in pet.texts("settings") and "Debug" not in pet.texts("settings")
