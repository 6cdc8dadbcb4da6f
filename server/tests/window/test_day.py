"""The day's panel."""

from tests.window.desktop import hook

TOTALS = {"turns": 7, "busy_seconds": 5400, "waiting_seconds": 120, "green_tests": 2}


def report(day="2026-06-15", projects=1):
    spans = [[36000, 41400, "busy"], [41400, 41520, "waiting"]]
    return TOTALS | {
        "day": day,
        "breaks": 3,
        "projects": [TOTALS | {"project": f"p{n}", "spans": spans} for n in range(projects)],
        "week": [TOTALS | {"day": f"2026-06-{int(day[-2:]) - 6 + n:02}"} for n in range(7)],
    }


def test_it_shows_the_totals_pages_its_projects_and_goes_to_another_day(simulate):
    pet = simulate()
    pet.click("toolbar", "day")
    pet.answer("get_day_report", report(projects=6))
    assert {"Mon, Jun 15", "7", "1 h 30 min", "2 min", "10:00", "p4"} <= set(pet.texts("day"))
    pet.click("day", "next")
    assert "p5" in pet.texts("day")
    pet.click("day", "day:2026-06-12")
    assert pet.actions("get_day_report")[-1]["day"] == "2026-06-12"
    pet.answer("get_day_report", report("2026-06-12", 0))
    assert "No agent worked on this day." in pet.texts("day")
    assert "day:2026-06-15" in pet.spots("day")


def test_it_follows_today_while_it_is_open_and_only_then(simulate):
    pet = simulate(journal=False)
    pet.click("toolbar", "day")
    pet.answer("get_day_report", report(projects=0))
    pet.click("day", "journal")
    assert "The journal is off." not in pet.texts("day")
    for close in (False, True):
        if close:
            pet.press("escape")
        for _ in range(15):
            pet.wait(2)
            pet.show()
        assert len(pet.actions("get_day_report")) == 2


def test_the_real_hub_reports_a_real_turn(pet):
    pet.open()
    hook("UserPromptSubmit")
    hook("Stop")
    pet.click("toolbar", "day")
    pet.spot("day", "project:shop")
