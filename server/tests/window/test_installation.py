"""The agents and the login in the settings, with the real commands behind them."""

import os

import pytest

from chillbi import __version__
from chillbi.installation import login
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
