"""Several sessions at once: the call, the chimes, the badges and the list."""

import pytest

from chillbi.window.model.sessions import initial_of
from chillbi.wire.snapshot import SessionRow
from tests.window.simulated import NOON, session, state

ASKS = session("a", "needs_you", label="shop · login", tool="Bash", agent_name="Claude", slot=0)


@pytest.fixture
def pet(simulate):
    return simulate()


def dismissed(pet):
    return [message["session_id"] for message in pet.actions("dismiss_session")]


def rows(pet, panel):
    return [key[8:] for key in pet.spots(panel) if key.startswith("session:")]


def test_a_call_stays_with_who_what_and_how_long_and_nothing_covers_it(pet):
    pet.show(ASKS, session("b"))
    place = pet.rect("call")
    pet.show(ASKS, session("b", "done", turn_seconds=250))
    assert pet.speech == ["b", "done in 4 min"]
    assert pet.rect("call") == place and not pet.rect("bubble").overlap(place)
    pet.wait(125)
    assert {"shop · login", "wants to use Bash", " · Claude", "2 min"} <= set(pet.texts("call"))
    assert pet.surface("call").uploads == 3  # once for each minute
    pet.click("call", "session:a")
    assert pet.terminals.visited == ["a"] and pet.panel("call")
    pet.show(session("a"))
    assert not pet.panel("call")


@pytest.mark.parametrize(("activity", "sound"), [("needs_you", "attention"), ("failed", "failed")])
def test_a_second_call_chimes_though_no_state_came_between_the_two(pet, activity, sound):
    for seconds in (0, 10, 20, 0, 10):
        pet.show(session("a", activity, seconds=seconds))
        pet.wait(10)
    assert pet.sounds == [sound, sound]


@pytest.mark.parametrize("position", [[0, 0], [1366, 0], [0, 768], [1366, 768], [700, 400]])
def test_nothing_covers_the_badges_of_a_small_pet(simulate, position):
    pet = simulate(size="small", position=position)
    pet.show(ASKS, session("b", "failed"), *map(session, "cdefgh"))
    pet.hover()
    for panel in ("call", "bubble", "toolbar"):
        assert not pet.rect(panel).overlap(pet.rect("badges")), panel
    assert not pet.rect("call").overlap(pet.rect("toolbar"))


def test_long_names_that_finish_together_get_a_line_each_and_keep_their_ends(pet):
    pet.show(*(session(f"{'billing-' * 9}{n}", "done") for n in "12"))
    names = [text for text in pet.texts("bubble") if "billing" in text]
    assert [name[-2:] for name in names] == ["-1", "-2"]


def test_a_finished_turn_waits_for_a_failure_but_not_for_remarks(pet):
    pet.show(session("a", "failed"))
    pet.tell("say", text="By the way")
    pet.show(session("a", "failed"), session("b", "done"))
    assert pet.speech[0] == "a"
    pet.click("bubble", "bubble")
    assert pet.speech[0] == "b"


def test_the_toolbar_of_a_card_stays_while_the_pointer_crosses_a_call(simulate):
    pet = simulate(style="card", position=[1366, 768])
    pet.show(ASKS)
    pet.hover()
    pet.point("call", "session:a")
    pet.wait(2)
    assert pet.panel("toolbar")


def test_eight_calls_are_one_chime_again_after_a_minute_and_after_five(pet):
    for count in range(1, 9):
        pet.show(*(session(str(n), "needs_you", seconds=(count - n) / 4) for n in range(count)))
        pet.wait(0.25)
    assert "5 more waiting" in pet.texts("call")
    heard = []
    for seconds in (50, 20, 220, 20, 320):
        pet.wait(seconds)
        heard.append(pet.sounds.count("attention"))
    assert heard == [1, 2, 2, 3, 3]


@pytest.mark.parametrize(
    ("activity", "fields", "has_focus", "sounds"),
    [
        ("done", {"turn_seconds": 30}, False, []),
        ("done", {"turn_seconds": 31}, False, ["done"]),
        ("failed", {}, False, ["failed"]),
        ("done", {"turn_seconds": 99}, True, []),
        ("failed", {}, True, []),
        ("needs_you", {}, True, []),
        ("failed", {"background": True}, False, []),
        ("needs_you", {"background": True}, False, ["attention"]),
    ],
)
def test_what_sounds_by_default(pet, activity, fields, has_focus, sounds):
    pet.move_focus("one" if has_focus else "another")
    pet.show(session("one", activity, **fields))
    assert pet.sounds == sounds


def test_a_script_is_listed_and_says_nothing(pet):
    pet.show(session("script", "failed", background=True), session("own", "idle"))
    pet.hover()
    pet.wait(1)
    assert pet.speech is None and rows(pet, "status") == ["own", "script"]


def test_old_news_is_not_told_when_the_window_opens(simulate):
    pet = simulate(None, state(session("one", "failed", seconds=600)))
    assert pet.speech is None and not pet.sounds and rows(pet, "badges") == ["one"]


def test_a_failure_is_told_first_and_many_endings_share_a_bubble(pet):
    done = [session(f"s{n}", "done") for n in range(5)]
    for count in range(1, 6):
        pet.show(*done[:count])
    pet.show(*done, session("bad", "failed"))
    assert pet.speech[0] == "bad"
    pet.show(*done)
    assert pet.speech == ["5 sessions are done", "s0\ns1\ns2\n+2"]
    pet.show(done[3])
    assert pet.speech == ["s3", "done"]
    pet.wait(8)
    assert pet.speech is None


def test_a_finished_turn_does_not_wait_for_a_remark_to_be_read(pet):
    pet.tell("say", text="By the way")
    pet.show(session("one", "done"))
    assert pet.speech[0] == "one"
    pet.click("bubble", "bubble")
    assert pet.speech[0] == "By the way"


def test_a_question_and_a_death_say_so_and_a_click_clears_the_dead(pet):
    pet.show(session("one", "done", waiting_for="question"))
    assert pet.speech == ["one", "has a question"]
    pet.show(session("one", "failed", died=True))
    assert pet.speech == ["one", "quit unexpectedly"]
    pet.click("badges", "session:one")
    assert dismissed(pet) == ["one"]


def test_a_visit_that_fails_says_why_and_clears_nothing(pet):
    pet.show(session("one", "done"))
    pet.terminals.failure = "detached"
    pet.click("badges", "session:one")
    assert "tmux attach" in pet.speech[1] and not dismissed(pet)
    pet.tell("visited", session="one", failure="remote")
    assert "another machine" in pet.speech[1]
    pet.terminals.failure = None
    pet.click("badges", "session:one")
    assert dismissed(pet) == ["one"]


def test_going_to_a_terminal_by_hand_clears_only_its_done(pet):
    pet.show(session("one", "done"), session("two", "done"), session("bad", "failed"))
    pet.move_focus("one", "bad")
    assert dismissed(pet) == ["one"]


def test_badges_keep_their_places_and_make_room_for_news(pet):
    def places():
        return {name: pet.spot("badges", f"session:{name}") for name in rows(pet, "badges")}

    busy = [session(f"s{n}", slot=n) for n in range(7)]
    pet.show(*busy[:3])
    before = places()
    pet.show(session("cleared", slot=2), busy[1])
    assert places() == {"s1": before["s1"], "cleared": before["s2"]}
    pet.show(*busy[:6], session("s6", "needs_you", slot=6))
    assert places().items() >= before.items() and "s6" in places()
    pet.click("badges", "more")
    assert rows(pet, "sessions") == ["s6", "s0", "s1", "s2", "s3", "s4", "s5"]


@pytest.mark.parametrize(
    ("label", "initial"),
    [
        ("shop", "S"),
        ("shop · fix-login", "Sf"),
        ("work/shop #2", "S2"),
        ("shop · fix-login #2", "S2"),
        ("work/shop · fix-login", "Sf"),
        ("shop · feature/login", "Sl"),
        ("shop · 로그인", "S로"),
        ("쇼핑 · main", "쇼m"),
        ("쇼핑 · 로그인", "쇼"),
        (".ßeta", "S"),
        ("", "S"),
    ],
)
def test_an_initial(label, initial):
    assert initial_of(SessionRow(project="shop", label=label)) == initial


def test_the_list_is_by_urgency_with_gauges_and_holds_still_under_the_pointer(pet):
    busy = session("c", tool="Edit", subagents=2, agent_name="Codex", host="box", seconds=40)
    busy |= {"context_percent": 74}
    quota = [{"agent": "codex", "window": "5h", "used_percent": 42, "resets_at": NOON + 4000}]
    pet.show(busy, session("b", "done"), ASKS, quota=quota)
    pet.hover()
    pet.wait(1)
    assert rows(pet, "status") == ["a", "b", "c"]
    expected = {"Edit", "· 2 agents", "Codex @box", "40 s", "context", "74%", "42%"}
    expected |= {"resets in 1 h 6 min"}
    assert expected <= set(pet.texts("status"))
    pet.point("status", "session:c")
    pet.show(session("c", "needs_you"), session("b", "done"), session("a"), quota=quota)
    assert rows(pet, "status") == ["a", "b", "c"]
    pet.click("status", "session:c")
    pet.click("status", "clear:b")
    assert pet.terminals.visited == ["c"] and dismissed(pet) == ["b"]


@pytest.mark.parametrize("language", ["en", "ko"])
def test_thirty_long_names_can_all_be_reached_and_told_apart(simulate, monkeypatch, language):
    monkeypatch.setenv("CHILLBI_LANG", language)
    pet, name = simulate(), {"en": "payments-", "ko": "결제-시스템-"}[language] * 30
    pet.show(*(session(str(n), label=f"{name} #{n}", slot=n) for n in range(30)))
    pet.hover()
    pet.wait(1)
    names = set()
    for _ in range(5):
        names |= {text for text in pet.texts("status") if "#" in text}
        assert pet.rect("status").kept_in(pet.desktop.screen) == pet.rect("status")
        pet.click("status", "next")
    assert len(names) == 30


def test_sessions_that_share_a_slot_get_steady_badges_of_their_own(pet):
    pet.show(session("a", slot=0), session("b", slot=0), session("c", slot=1))
    before = pet.spots("badges")
    pet.show(session("a", "thinking", slot=0), session("b", slot=0), session("c", slot=1))
    assert len(before) == 3 and pet.spots("badges") == before
    assert pet.rect("badges").x >= pet.body.right


def test_a_hub_that_comes_back_repeats_no_news(pet):
    pet.show(ASKS, session("b", "failed"))
    pet.tell("disconnected")
    assert pet.speech is None and not pet.panel("call")
    pet.wait(5)
    pet.tell("connected")
    pet.show(ASKS, session("b", "failed"))
    assert pet.speech is None and pet.panel("call") and pet.sounds == ["attention"]


def test_a_call_is_on_top_even_if_the_pet_is_not(simulate):
    pet = simulate(always_on_top=False)
    pet.show(ASKS)
    assert pet.surface("call").on_top and not pet.surface("badges").on_top
