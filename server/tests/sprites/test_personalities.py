"""Each character has a face, lines, acts and a keepsake of its own."""

import re
from collections import Counter
from itertools import combinations
from typing import get_args

import pytest

from chillbi.rules.game import friendship
from chillbi.sprites import cast
from chillbi.sprites.cast import built_in_rig
from chillbi.sprites.draw.faces import Expression, Eyes, Mouth
from chillbi.sprites.draw.look import Look
from chillbi.store import catalog
from scripts.build.contact_sheets import EXPRESSIONS, bare_face
from tests.sprites.test_assets import HANGUL
from tests.sprites.test_builtin import changed, clear_of_the_edge

OCCASIONS = get_args(catalog.Occasion)
BEST = len(friendship.LEVELS)
PX = 64


@pytest.fixture(scope="module")
def faces():
    bodies = {name: cast.character(name).body for name in cast.IDS}
    # With one spread, so that only the features can tell two faces apart.
    return {
        (name, label): bare_face(body._replace(spread=12), expression, 48)
        for name, body in bodies.items()
        for label, expression in EXPRESSIONS.items()
    }


def test_the_sheet_of_expressions_has_every_kind():
    assert {it.eyes for it in EXPRESSIONS.values()} == set(get_args(Eyes))
    assert {it.mouth for it in EXPRESSIONS.values()} == set(get_args(Mouth))


@pytest.mark.parametrize("label", EXPRESSIONS)
def test_no_two_faces_are_alike_in_grey(faces, label):
    least = 0.06 if label == "rest" else 0.02
    for a, b in combinations(cast.IDS, 2):
        assert changed(faces[a, label], faces[b, label]) > least, (a, b)


@pytest.mark.parametrize("name", cast.IDS)
def test_every_expression_shows_on_every_face(faces, name):
    for a, b in combinations(EXPRESSIONS, 2):
        assert changed(faces[name, a], faces[name, b]) > 0.005, (a, b)
    body = cast.character(name).body
    left, right = (bare_face(body, Expression(gaze=(x, 0)), 48) for x in (-1, 1))
    assert changed(left, right) > 0.01


@pytest.mark.parametrize("name", cast.IDS)
def test_acts_are_short_stay_on_the_stage_and_end_upright(name):
    rig = built_in_rig(name, PX, keepsake=True)
    for index, act in enumerate(cast.character(name).acts):
        assert 1500 <= sum(key.ms for key in act) <= 3000, index
        assert act[-1].look.hop == 0
        assert abs(act[-1].look.roll) < 15
        for look, _ in rig.act(index).intro[::5]:
            frame = rig.draw_staged(look, shadow=False)
            solid = frame.getchannel("A").point(lambda a: 255 * (a > 127))
            frame.putalpha(solid)
            assert clear_of_the_edge(frame), index


def test_no_two_characters_share_an_act_or_a_way_of_moving():
    everyone = [cast.character(name) for name in cast.IDS]
    looks = [tuple(key.look for key in act) for it in everyone for act in it.acts]
    assert len(set(looks)) == len(looks)
    assert len({(it.tempo, it.bounce) for it in everyone}) == len(everyone)


@pytest.mark.parametrize("name", cast.IDS)
def test_a_keepsake_shows_and_leaves_toppings_to_be_seen(name):
    def drawn(*toppings, keepsake=True):
        return built_in_rig(name, PX, toppings, keepsake=keepsake).draw(Look())

    worn = drawn()
    assert changed(worn, drawn(keepsake=False)) > 0.015
    assert clear_of_the_edge(worn)
    for topping in ("black_sesame", "sugar_beads", "kinako_dust"):  # the faintest
        assert changed(worn, drawn(topping)) > 0.003, topping


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_line_is_short_in_its_language_and_said_by_one_character(language):
    said = Counter()
    for name in cast.IDS:
        for occasion in OCCASIONS:
            assert catalog.lines(name, occasion, language), (name, occasion)
            said.update(catalog.lines(name, occasion, language, BEST))
        said[catalog.keepsake_name(name, language)] += 1
    for line, count in said.items():
        assert count == 1, line
        assert line.isascii() if language == "en" else HANGUL.search(line), line
        assert len(line) <= (48 if language == "en" else 28), line


@pytest.mark.parametrize(
    ("language", "plain"), [("en", "need"), ("ko", "(확인|답).*(주세요|줘요|필요|부탁|주셔야)")]
)
def test_needing_the_user_is_said_plainly(language, plain):
    for name in cast.IDS:
        for line in catalog.lines(name, "needs_you", language, BEST):
            assert re.search(plain, line), line


@pytest.mark.parametrize(
    ("language", "plain"), [("en", "(?i)(?=.*tests).*(fail|red)"), ("ko", "테스트.*(실패|빨)")]
)
def test_failing_tests_are_said_plainly(language, plain):
    for name in cast.IDS:
        for line in catalog.lines(name, "tests_failed", language, BEST):
            assert re.search(plain, line), line


def test_unlocks_come_at_the_levels_that_the_rules_announce():
    for level in range(1, BEST + 1):
        names, unlocked = friendship.UNLOCKS[: level - 1], catalog.unlocked(level)
        assert unlocked.acts == 1 + ("trick" in names) + ("affection" in names)
        assert bool(unlocked.lines) == ("lines" in names)
        assert unlocked.keepsake == ("keepsake" in names)
    assert catalog.unlocked(0) == catalog.unlocked(1)
    assert catalog.unlocked(99) == catalog.unlocked(BEST)


def test_friendship_only_adds_lines():
    petted = [catalog.lines("goguma", "petted", "en", level) for level in (1, 3, 5)]
    assert petted[0] == catalog.characters()["goguma"]["lines_en"]
    assert petted[1][:-1] == petted[0]
    assert petted[2][:-1] == petted[1]


def test_a_pack_has_no_lines_and_another_language_gets_english():
    assert catalog.lines("pack:cat", "done", "en") == []
    assert catalog.keepsake_name("pack:cat", "en") is None
    assert catalog.lines("toast", "done", "fr") == catalog.lines("toast", "done", "en")
