"""Each button of the toolbar and the menu has its effect."""

from chillbi.launch.presence import CLOSED_MARK
from chillbi.resources import SOUNDS
from chillbi.store import catalog
from tests.support import CHILLBI, PATIENCE, shown_state, wait_until
from tests.window.desktop import hook, run, xdotool


def sizes_of(*names):
    return [(SOUNDS / f"{name}.wav").stat().st_size for name in names]


def test_at_rest_only_the_pet_shows_and_hover_brings_toolbar_and_card(pet):
    def showing():
        return xdotool("search", "--onlyvisible", "--class", "Chillbi").split()

    pet.open()
    assert len(showing()) == 1
    pet.point("toolbar", "break")
    assert wait_until(lambda: pet.texts("tooltip"))[0].startswith("Take a break (stress: ")
    pet.rect("status")
    xdotool("mousemove", 0, 0)
    wait_until(lambda: len(showing()) == 1)


def test_the_pet_button_is_activity_and_gets_one_of_the_characters_lines(pet):
    pet.own("mochi")
    pet.leave_alone(200)
    pet.open()
    pet.click("toolbar", "pet")
    assert wait_until(lambda: pet.speech)[0] in catalog.lines("mochi", "petted", "en")
    wait_until(lambda: shown_state(pet.ctx)["timing"]["idle_seconds"] < 200)
    assert shown_state(pet.ctx)["counters"]["calls_total"] == 0


def test_the_break_button_lowers_stress(pet):
    pet.set_shift(stress=70)
    pet.open()
    pet.click("toolbar", "break")
    pet.wait_for_speech("Stress 70 →")
    pet.wait_for_pose("take_a_break")
    assert pet.call("get_pet_state")["shift"]["stress"] < 70


def test_the_pull_button_fills_the_inventory_and_then_says_why_it_cannot(pet):
    pet.open(language="ko", reduced_motion=True)
    assert pet.call("get_inventory")["inventory"] == {}
    pet.click("toolbar", "pull")
    pet.spot("reveal", "choose")
    assert len(pet.call("get_inventory")["inventory"]) == 1
    pet.click("toolbar", "pull")
    pet.wait_for_speech("Next free pull in")
    assert pet.call("get_inventory")["total_pulls"] == 1


def test_a_pull_by_another_door_is_revealed_and_can_be_chosen(pet):
    pet.own("unknown_to_this_version")
    pet.open()
    drawn = pet.call("pull_gacha")["drawn"]["id"]
    pet.click("reveal", "choose")
    pet.wait_for(character=drawn)


def test_the_collection_and_settings_buttons_open_one_panel_at_a_time(pet):
    pet.open()
    pet.click("toolbar", "collection")
    pet.rect("collection")
    pet.click("toolbar", "settings")
    pet.rect("settings")
    assert not pet.panel("collection")
    pet.click("toolbar", "settings")
    pet.wait_until_closed("settings")


def test_quiet_mode_keeps_badges_and_drops_bubbles_and_sounds(sounds_played, pet):
    pet.open()
    pet.click("toolbar", "quiet")
    wait_until(lambda: pet.prefs.get("quiet"))
    pet.call("pet_say", text="psst")
    hook("PermissionRequest")
    pet.spot("badges", "session:one")
    assert pet.speech is None
    pet.click("toolbar", "quiet")
    assert wait_until(sounds_played) == sizes_of("click")


def test_by_default_only_clicks_and_calls_for_attention_sound(sounds_played, pet):
    pet.open()
    pet.call("add_ticket")
    pet.call("slice_now")
    hook("Stop")
    pet.spot("badges", "session:one")
    hook("PermissionRequest")
    pet.wait_for_pose("needs_you")
    pet.click("toolbar", "pet")
    wait_until(lambda: len(sounds_played()) >= 2)
    assert sounds_played() == sizes_of("attention", "poke")


def test_quit_in_the_menu_ends_the_window_for_good(pet):
    pet.open()
    xdotool("mousemove", *pet.belly, "click", 3)
    pet.point("menu", "quit")
    xdotool("click", 1)
    assert pet.process.wait(PATIENCE) == 0
    assert (pet.home / CLOSED_MARK).exists()


def test_a_shortcut_closes_the_menu_as_its_row_would(simulate):
    pet = simulate()
    pet.open_menu()
    pet.press("ctrl+b")
    assert pet.actions("take_a_break") and not pet.panel("menu")


def test_the_sessions_command_takes_the_keyboard_and_gives_it_back(pet, notepad):
    pet.open()
    hook("UserPromptSubmit")
    pet.spot("badges", "session:one")
    assert "is open" in run(*CHILLBI, "sessions")
    wait_until(lambda: pet.panel("sessions").get("hovered") == "session:one")
    wait_until(lambda: xdotool("getwindowfocus") != notepad.id)
    xdotool("key", "Escape")
    pet.wait_until_closed("sessions")
    wait_until(lambda: xdotool("getwindowfocus") == notepad.id)
