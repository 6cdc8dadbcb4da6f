"""Three real sessions in one folder, as the real window shows them."""

import pytest

from tests.claude.conftest import agents, bash, gate
from tests.support import wait_until
from tests.window.conftest import pet as pet
from tests.window.desktop import hook, screenshot, xdotool

pytestmark = pytest.mark.claude

LONG_NAMES = (
    "customer-billing-reconciliation-service-with-a-very-long-name-",
    "아주-긴-이름의-고객-정산-대사-서비스-프로젝트-폴더-",
)


def start(claude, pet, word, allowed, activity):
    def activities():
        return [row["activity"] for row in agents(pet.home)["sessions"]]

    before = activities()
    claude.open_terminal("--allowedTools", allowed)  # tmux takes the newest for the one meant
    claude.type(word)
    wait_until(lambda: activities() == [*before, activity], word, 90)


@pytest.mark.parametrize(
    ("language", "wants", "done"),
    [("en", "wants to run a command", "done"), ("ko", "명령 실행 요청", "완료")],
)
def test_the_one_that_asks_stays_named_while_another_finishes(
    claude, pet, tmp_path, monkeypatch, language, wants, done
):
    def check_the_list(count):
        pet.hover()
        pet.rect("status")
        asks = agents(pet.home)["sessions"][0]["label"]
        wait_until(lambda: {asks, wants} <= set(pet.texts("call")), "the call")
        screenshot().save(tmp_path / f"{count}-sessions.png")
        assert len(agents(pet.home)["sessions"]) == count
        assert not pet.rect("call").overlap(pet.rect("status"))
        texts = pet.texts("status")
        xdotool("mousemove", 0, 0)
        pet.wait_until_closed("status")
        return texts

    monkeypatch.setenv("CHILLBI_LANG", language)
    claude.script["ASK"] = [bash("touch made"), {"text": "Over."}]
    for name in ("SHORT", "LONG"):
        claude.script[name] = [bash(gate(name)), {"text": "Over."}]
    pet.open(answering_offered=True)
    start(claude, pet, "ASK", "Read", "needs_you")
    check_the_list(1)

    start(claude, pet, "SHORT", "Bash", "working")
    start(claude, pet, "LONG", "Bash", "working")
    hook("PreToolUse", "extra", LONG_NAMES[0])
    asks, finishes, busy, _ = (row["label"] for row in agents(pet.home)["sessions"])
    assert len({asks, finishes, busy}) == 3
    (claude.project / "SHORT").touch()
    assert pet.wait_for_speech(done)[0] == finishes
    assert not pet.rect("call").overlap(pet.rect("bubble"))
    order = [text for text in check_the_list(4) if text in (asks, finishes, busy)]
    assert order == [asks, finishes, busy]

    for n in range(26):
        hook("Stop" if n > 21 else "PreToolUse", f"extra-{n}", f"{LONG_NAMES[n % 2]}{n}")
    assert asks in check_the_list(30)
    pet.wait_until_closed("bubble")
    assert asks in pet.texts("call") and pet.describe()["pose"] == "needs_you"
    (claude.project / "LONG").touch()
