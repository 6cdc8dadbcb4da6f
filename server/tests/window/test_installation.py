"""The agents and the login in the settings, with the real commands behind them."""

import os

import pytest

from chillbi import __version__
from chillbi.agents import IDS
from chillbi.agents.setup.server import judge, server_entry
from chillbi.agents.setup.settings import find_installer
from chillbi.installation import login
from chillbi.window.kit.setup_words import in_korean
from tests.support import posix_only, wait_until


@pytest.fixture
def settings(simulate, monkeypatch):
    monkeypatch.setenv("PATH", os.defpath)
    window = simulate()
    window.click("toolbar", "settings")
    return window


def wait_for(window, text):
    wait_until(lambda: any(text in line for line in window.texts("settings")), text)


def test_an_agent_is_connected_after_its_changes_are_shown_and_disconnected(settings, home):
    (file := home.parent / ".qwen" / "settings.json").parent.mkdir()
    settings.click("settings", "page:agents")
    wait_for(settings, "Not connected")
    for choice in ("cancel", "accept"):
        settings.click("settings", "agent:qwen")
        wait_for(settings, "settings.json")
        assert not file.exists()
        settings.click("settings", choice)
    wait_for(settings, "Done")
    assert "chillbi" in file.read_text()
    settings.click("settings", "okay")
    wait_for(settings, "Has not reported yet")
    settings.click("settings", "agent:qwen")
    wait_for(settings, "Disconnecting")
    settings.click("settings", "accept")
    wait_for(settings, "Done")
    assert not file.exists()


def test_a_long_list_of_changes_says_that_there_are_more_and_keeps_its_end(settings, home):
    (home.parent / ".cline").mkdir()
    settings.click("settings", "page:agents")
    wait_for(settings, "Not connected")
    settings.click("settings", "agent:cline")
    wait_for(settings, " more")
    wait_for(settings, "SessionShutdown")


def test_a_fault_and_the_last_report_are_shown(settings, home, clock, call):
    for name in (".qwen", ".claude"):
        (home.parent / name).mkdir()
    (home.parent / ".qwen" / "settings.json").write_text("{broken")
    (home.parent / ".claude" / "settings.json").write_text(
        '{"enabledPlugins": {"chillbi@chillbi": true}}'
    )
    call("agent_event", hook_event_name="UserPromptSubmit", session_id="one")
    call("poke_pet")  # which applies the event
    settings.model.wall_time = lambda: clock.now() + 300
    settings.click("settings", "page:agents")
    wait_for(settings, "Reported 5 min ago")
    settings.click("settings", "fault:qwen")
    assert "left untouched" in " ".join(settings.texts("settings"))
    settings.click("settings", "okay")
    settings.click("settings", "agent:qwen")
    wait_for(settings, "That did not work")


@posix_only  # on Windows it would change the real registry
def test_start_at_login_is_off_until_it_is_clicked(settings):
    assert f"Chillbi {__version__}" in settings.texts("settings")
    settings.click("settings", "page:behaviour")
    assert not login.is_on()
    settings.click("settings", "at_login")
    wait_until(login.is_on)
    settings.click("settings", "at_login")
    wait_until(lambda: not login.is_on())


@pytest.mark.parametrize("agent", IDS)
def test_each_step_of_connecting_and_disconnecting_has_korean(agent, monkeypatch):
    monkeypatch.setenv("PATH", os.defpath)
    installer = find_installer(agent)
    lines = [installer.AFTERWARDS]
    for remove in (False, True):
        for step in installer.plan(remove=remove):
            step.make()
            lines.append(step.summary)
    assert [line for line in lines if in_korean(line) == line] == []


def test_the_faults_that_agents_share_have_korean():
    entry = server_entry()
    cases = [(None, 1), ({"command": "gone"}, 1), (entry, 0), (entry, 1, "it")]
    faults = [*(judge("pi", *case) for case in cases), judge("pi", entry, 1, is_outdated=True)]
    assert [each for each in faults if in_korean(each.detail) == each.detail] == []


def test_the_korean_panel_shows_a_fault_in_korean(simulate, home, monkeypatch):
    monkeypatch.setenv("PATH", os.defpath)
    monkeypatch.setenv("CHILLBI_LANG", "ko")
    (home.parent / ".qwen").mkdir()
    (home.parent / ".qwen" / "settings.json").write_text("{broken")
    window = simulate()
    window.click("toolbar", "settings")
    window.click("settings", "page:agents")
    wait_for(window, "고칠 수 없는 파일")
