"""The simulation: what fires, what each role sees, the contract, and stored sessions."""

import json
import tomllib

import pytest

from chillbi.story.spec import SHIPPED
from tests.story.support import BOOK, HUD, NARRATION, PROMPT, reply, rules, titles

SESSION = ".chillbi/sessions/s.jsonl"


@pytest.fixture
def shop(shop):
    shop.set_book(Alpha=["apple"], Beta=["bean"], Gamma=["corn"], Delta=["date"], Omega=["oat"])
    shop.start_session(session="s", persona_name="Kim", persona_body="A new hire.")
    return shop


def play(shop, said, text=None, **more):
    return shop.play_turn(session="s", input=said, reply=text or reply(), **more)


def loaded(shop, said):
    return titles(shop.inspect_prompt(session="s", input=said)["activations"])


def seen_by(shop, role, said=""):
    return json.dumps(shop.get_tester_context(session="s", role=role, input=said))


def test_the_input_and_the_one_message_before_it_are_scanned(shop):
    play(shop, "bean", reply(hud=HUD.replace("ship", "corn")))
    assert loaded(shop, "pine\uff21\uff30\uff30\uff2c\uff25s") == ["Alpha", "Gamma"]
    play(shop, "next")
    assert loaded(shop, "nothing") == []


def test_the_first_three_in_the_book_load(shop):
    turn = play(shop, "oat date corn bean")
    assert turn["activations"][0] == {"title": "Beta", "matched": ["bean"]}
    assert titles(turn["activations"]) == ["Beta", "Gamma", "Delta"]
    assert titles(turn["dropped"]) == ["Omega"]


def test_each_role_sees_only_its_own_side(shop):
    said = "apple bean corn date"
    shop.update_shortcut(name="peek", prompt="secret-of-shortcut", description="Look around")
    for _ in range(2):
        narrator, player = seen_by(shop, "narrator", said), seen_by(shop, "player", said)
        assert all(f"secret-of-{title}" in narrator for title in ("Alpha", "Beta", "Gamma"))
        assert "Delta" not in narrator and "Omega" not in narrator
        hidden = ("secret-of", "Alpha", "Delta", "No impersonation", "Opening situation")
        assert not [each for each in hidden if each in player]
        assert "Look around" in player and "Four o'clock" in player
        shop.play_turn(session="s", input=f"/peek {said}", reply=reply())
    assert "secret-of-Alpha" not in seen_by(shop, "narrator", "Now something else.")


def test_the_prompt_is_assembled_in_cracks_order(shop):
    system, prologue, last = shop.inspect_prompt(session="s", input="apple $x")["messages"]
    assert system["content"].startswith("# Kim Information\nA new hire.\n\n---\n\n# No imperson")
    assert "# Opening situation" in system["content"] and prologue["role"] == "assistant"
    assert last["content"].startswith("apple $x\n\n")
    assert last["content"].endswith("<knowledge_base>\nsecret-of-Alpha\n</knowledge_base>")
    for number in range(1, 23):
        play(shop, f"step {number}")
    system, *history, last = shop.inspect_prompt(session="s", input="end")["messages"]
    assert "# Opening situation" not in system["content"]
    assert (len(history), history[0]["content"], last["content"]) == (40, "step 3", "end")


def test_a_shortcut_stands_in_for_its_name(shop):
    shop.update_shortcut(name="/look", prompt="Describe the room.")
    for said, sent in [("/LOOK up", "Describe the room.\n\nup"), ("/looks", "/looks")]:
        assert shop.inspect_prompt(session="s", input=said)["messages"][-1]["content"] == sent


@pytest.mark.parametrize(
    ("spec", "said", "usual", "changed"),
    [
        ("keyword.slots = 1", "bean", ["Alpha", "Beta"], ["Alpha"]),
        ("keyword.scan_messages = 0", "x", ["Alpha"], []),
        ("keyword.scan_messages = 2", "x", ["Alpha"], ["Alpha", "Omega"]),
        ("keyword.scan_hud = false", "x", ["Alpha"], []),
        ("keyword.scan_bodies = true", "x", ["Alpha"], ["Alpha", "Gamma"]),
        ("keyword.match = 'word'", "beans", ["Alpha", "Beta"], ["Alpha"]),
        ("keyword.fold_case = false", "BEAN", ["Alpha", "Beta"], ["Alpha"]),
        ("keyword.nfkc = false", "\uff42ean", ["Alpha", "Beta"], ["Alpha"]),
        ("keyword.priority = 'input_first'", "bean", ["Alpha", "Beta"], ["Alpha", "Beta"]),
        (
            "fidelity = 'extended'\nkeyword.priority = 'input_first'",
            "bean",
            ["Alpha", "Beta"],
            ["Beta", "Alpha"],
        ),
    ],
)
def test_a_value_in_the_spec_file_changes_what_loads(shop, spec, said, usual, changed):
    shop.update_keyword_entry(title="Alpha", keywords=["apple"], content="Goes with corn.")
    play(shop, "oat", reply(hud=HUD.replace("ship", "apple")))
    assert loaded(shop, said) == usual
    shop.set_spec(spec)
    assert loaded(shop, said) == changed


def test_the_spec_file_sets_limits_guides_and_the_prompt(shop):
    own = SHIPPED.read_text(encoding="utf-8").replace("knowledge_base", "lore")
    shop.set_spec(own.replace("entry_body = { value = 400", "entry_body = { value = 14"))
    assert [error["over_by"] for error in shop.audit_project()["errors"]] == [1] * 4
    assert "up to 14 characters" in shop.get_design_guide(topic="keyword_book")["content"]
    assert "<lore>" in seen_by(shop, "narrator", "apple")
    assert shop.get_crack_spec()["rules"]["prompt.knowledge"]["grade"] == "UNVERIFIED"


@pytest.mark.parametrize(
    "spec", ["limit.entry = 1", "slots = 1", "keyword.slots = -1", "keyword.match = 'x'", "= ="]
)
def test_a_faulty_spec_file_is_named(shop, spec):
    shop.set_spec(spec)
    assert "crack_spec.toml cannot be used" in shop.refusal("audit_project")


def test_a_change_to_the_shipped_spec_file_counts_at_once(shop, tmp_path, monkeypatch):
    edited = tmp_path / "shipped.toml"
    edited.write_bytes(SHIPPED.read_bytes().replace(b"slots = { value = 3", b"slots = { value = 1"))
    monkeypatch.setattr("chillbi.story.spec.SHIPPED", edited)
    assert loaded(shop, "apple bean") == ["Alpha"]


def test_every_shipped_rule_has_a_grade():
    tables = tomllib.loads(SHIPPED.read_text(encoding="utf-8")).values()
    grades = {rule["grade"] for t in tables if isinstance(t, dict) for rule in t.values()}
    assert grades == {"OBSERVED", "UNVERIFIED"}


FAULTS = [
    (reply(), []),
    (reply().replace("\n", "\r\n").replace('"', "“", 1).replace('"', "”"), []),
    (f"*One line,\nand a second.*\n{reply()}", []),
    (f"Bare prose.\n{reply()}", [("narration_format", 1)]),
    (reply().replace(" | ", ": "), [("dialogue_format", 3)]),
    (reply().replace("Chillbi", "**Kim**"), [("impersonation", 3)]),
    (f"1. Run\n2. Hide\n{reply()}", [("numbered_choices", 1)]),
    (NARRATION, [("hud_missing", 1)]),
    (f"{reply()}\n{HUD}", [("hud_repeated", 10)]),
    (f"{reply()}\n*More.*", [("hud_not_last", 10)]),
    (reply().replace("Goal", "Mood"), [("hud_fields", 5)]),
    (f"*Short.*\n{HUD}", [("length", 1)]),
    (reply(hud=HUD.replace("Time: Friday 16:05", "Mood: on time")), [("hud_fields", 5)]),
    (f"1. Run 2. Hide\n{reply()}", [("numbered_choices", 1)]),
    (f"*A nod.* Then bare prose.\n{reply()}", [("narration_format", 1)]),
    (f"*Never closed.\n\nBare prose.\n{reply()}", [("narration_format", 3)]),
    (f'*A nod.* Kim | "Yes."\n{reply()}', [("impersonation", 1)]),
    (f"Kim: Yes.\n{reply()}", [("impersonation", 1), ("dialogue_format", 1)]),
    (f"*A **loud** nod*.\n{reply()}", []),
]


@pytest.mark.parametrize(("text", "expected"), FAULTS, ids=range(len(FAULTS)))
def test_a_reply_is_held_against_the_contract(shop, text, expected):
    assert [(f["rule"], f["line"]) for f in play(shop, "Hi", text)["findings"]] == expected


def test_a_rule_with_no_evidence_in_the_prompt_is_off(shop):
    shop.write(PROMPT, "# Rules\n* Tell a story in **bold** narration. Offer choices.\n")
    for text, _ in FAULTS:
        checked = shop.check_response(reply=text, persona_name="Kim")
        assert checked == {"passed": True, "findings": [], "contract": []}


def test_a_contract_in_other_words(shop):
    shop.write(
        PROMPT, '대사는 `이름: "대사"`\n# 상태창\n```\n[⌛3] [장소]: 집\n[기분]: 좋음\n```\n'
    )
    assert (
        shop.check_response(reply='만두: "네"\n```\n[장소]: 역\n[기분]: 끝\n```')["findings"] == []
    )
    faults = shop.check_response(reply='만두 | "네"\n```\n[기분]: 끝\n```')["findings"]
    assert rules(faults) == ["dialogue_format", "hud_fields"]
    assert shop.check_response(reply="```Info\n[장소]: 역\n[기분]: 끝\n```")["passed"]


@pytest.mark.parametrize(
    ("rule", "failing"),
    [("Replies are at least 5 characters.", [4]), ("분량: 5자 이상 8자 이하", [4, 9])],
)
def test_a_length_may_have_a_floor(shop, rule, failing):
    shop.write(PROMPT, rule)
    assert [n for n in (4, 5, 8, 9) if shop.check_response(reply="x" * n)["findings"]] == failing


def test_the_longest_odd_texts_are_read_without_backtracking(shop):
    """With a quadratic pattern, each of these takes minutes."""
    assert not shop.check_response(reply="~" * 199_999 + "`")["passed"]
    shop.write(BOOK, "## A\n- keywords: " + "“a," * 100_000)
    assert len(shop.entries()[0][1]) == 100_000


def test_an_out_of_character_answer_takes_no_hud(shop):
    assert play(shop, "/OOC why?", "Because.")["findings"] == []
    assert rules(play(shop, "/ooc 왜?", f"Because.\n{HUD}")["findings"]) == ["hud_on_ooc"]


def test_a_resent_turn_is_stored_once_and_a_repeated_one_twice(shop):
    first, again = play(shop, "Go on."), play(shop, "Go on.")
    assert (again["turn"], again["resent"], first["resent"]) == (1, True, False)
    assert [play(shop, "Go on.", turn=n)["resent"] for n in (2, 2, 1)] == [False, True, True]
    assert "is 3, not 7" in shop.refusal("play_turn", session="s", input="x", reply="x", turn=7)
    assert shop.list_sessions()["sessions"][0]["turns"] == 2


def test_a_turn_torn_by_a_crash_is_dropped_and_play_goes_on(shop):
    play(shop, "one", "가" * 40_000)
    whole = shop.read(SESSION)
    for stored in (whole + '{"turn":2,"inp', whole.rstrip("\n")):
        shop.write(SESSION, stored)
        assert play(shop, "two")["turn"] == 2
        assert [turn["input"] for turn in shop.get_session(session="s")["history"]] == [
            "one",
            "two",
        ]
    assert shop.get_session(session="s", last=1, before=2)["history"][0]["reply"] == "가" * 40_000


def test_a_newer_or_damaged_session_is_left_alone(shop):
    header = shop.read(SESSION)
    for stored, cause in [(header.replace(":1,", ":2,", 1), "newer"), (header + "?\n", "damaged")]:
        shop.write(SESSION, stored)
        assert cause in shop.refusal("play_turn", session="s", input="x", reply="x")
        assert cause in shop.list_sessions()["sessions"][0]["unreadable"]
        assert shop.read(SESSION) == stored


def test_a_played_session_is_never_lost(shop):
    play(shop, "one")
    assert "has turns" in shop.refusal("start_session", session="S")
    backup = shop.delete_session(session="s")["backup"]
    assert shop.list_sessions()["sessions"] == []
    shop.restore_backup(backup=backup)
    assert shop.get_session(session="s")["turns"] == 1


def test_the_report_waits_for_ten_turns_and_takes_nine_in_ten_as_always(shop):
    for number in range(9):
        play(shop, f"apple {'bean' if number else ''} {number}")
    assert shop.activation_report()["never_fired"] == []
    play(shop, "nothing")
    report = shop.activation_report(session="s")
    assert (report["always_on"], report["never_fired"]) == (["Alpha"], ["Gamma", "Delta", "Omega"])
