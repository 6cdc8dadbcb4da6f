"""The real window on Windows, used with pointer and keyboard. Any logged fault fails a test."""

import ctypes
import subprocess
import sys

import pytest

from tests.support import wait_until
from tests.window.desktop import hook
from tests.windows import desktop
from tests.windows.desktop import CONTROL, ENTER, ESCAPE, LEFT, RIGHT, chord, move, user32

TOPMOST, TOOL_WINDOW, LAYERED, NO_ACTIVATE = 0x8, 0x80, 0x80000, 0x08000000
NOTEPAD = """
import os, tkinter
root = tkinter.Tk()
root.title("notepad")
root.geometry("400x300+20+20")
root.update()
print(os.getpid(), int(root.frame(), 16), flush=True)
root.mainloop()
"""


@pytest.fixture
def pet(home):
    ctypes.WinDLL("shcore").SetProcessDpiAwareness(1)  # to count pixels as the pet does
    move(0, 0)
    pet = desktop.Pet(home)
    yield pet
    pet.close()
    assert pet.log == ""


@pytest.fixture
def notepad():
    """The pid and handle of another program's window, which has the focus."""
    with subprocess.Popen([sys.executable, "-c", NOTEPAD], stdout=subprocess.PIPE) as process:
        try:
            pid, handle = map(int, process.stdout.readline().split())
            move(200, 200)
            desktop.click()
            wait_until(lambda: user32.GetForegroundWindow() == handle, "the focus")
            yield pid, handle
        finally:
            process.kill()


def test_the_pet_floats_and_leaves_the_focus_alone(pet, notepad):
    pet.open()
    pet.point("toolbar", "pet")
    pet.rect("tooltip")
    assert user32.GetForegroundWindow() == notepad[1]
    pet.click("toolbar", "pet")
    pet.wait("app.bubble.speech")
    move(*pet.belly)
    desktop.click(RIGHT)
    pet.click("menu", "break")
    pet.wait_for_pose("take_a_break")
    pet.hover()
    wanted = TOPMOST | TOOL_WINDOW | LAYERED | NO_ACTIVATE
    for surface in ("app.stage.surface", "app.bubble.surface", "panels['toolbar'].surface"):
        assert desktop.extended_style(pet.handle(surface)) & wanted == wanted, surface
    wait_until(lambda: user32.GetForegroundWindow() == notepad[1], "the focus to stay")


def test_it_speaks_korean_and_follows_an_agent(pet):
    pet.open()
    assert pet.call("pet_say", text="안녕 🍡 [$x] {")["broadcasted"]
    pet.wait_for_speech("안녕 🍡 [$x] {")
    assert pet.ask("sys.modules['chillbi.window.paint.fonts'].face_for('떡', 'bold')")
    hook("UserPromptSubmit")
    pet.wait("app.state['agents']['activity'] == 'thinking'")
    hook("PermissionRequest")
    pet.wait_for_speech("shop")
    pet.hover()
    pet.rect("status")


def test_dragging_moves_it_and_the_place_is_saved(pet):
    pet.open()
    x, y = pet.belly
    pet.hover()
    desktop.button(LEFT)
    for step in range(1, 6):
        move(x - 60 * step, y - 40 * step)
        pet.settle()
    desktop.button(2 * LEFT)
    wait_until(lambda: "position" in pet.prefs)
    assert pet.belly == pytest.approx((x - 300, y - 200), abs=12)


def test_a_pull_is_revealed(pet):
    pet.own("mochi", tickets=1)
    pet.open()
    pet.click("toolbar", "pull")
    pet.rect("reveal")
    pet.wait("not app.reveal.is_teasing")


def test_the_collection_takes_clicks_typing_and_pasting(pet, notepad):
    pet.own("mochi", "melon")
    pet.open()
    pet.click("toolbar", "collection")
    pet.click("collection", "character:melon")
    assert pet.wait("app.collection.spots['choose'].action")
    pet.click("collection", "choose")
    pet.wait("app.pet.player.clip.wish.character == 'melon'")
    pet.ask("app.desk.root.clipboard_clear(), app.desk.root.clipboard_append('찹쌀🍡')")
    pet.click("collection", "rename")
    chord(CONTROL, ord("V"))
    pet.wait("(field := app.collection.wardrobe.facts()[2]) and field[0] == '찹쌀🍡'")
    chord(ord("2"))
    chord(ENTER)
    wait_until(lambda: pet.call("get_inventory")["inventory"]["melon"]["nickname"] == "찹쌀🍡2")
    chord(ESCAPE)
    pet.wait("not app.collection.is_open")
    wait_until(lambda: user32.GetForegroundWindow() == notepad[1], "the focus to go back")


def test_settings_remake_the_window_and_shortcuts_work(pet):
    pet.open()
    pet.click("toolbar", "settings")
    pet.click("settings", "size:large")
    pet.wait("app.prefs.size == 'large'")
    chord(CONTROL, ord("M"))
    wait_until(lambda: pet.prefs.get("quiet"))
    for style, flags in (("card", NO_ACTIVATE), ("managed", 0), ("shaped", NO_ACTIVATE | LAYERED)):
        pet.click("settings", f"style:{style}")
        pet.wait(f"app.desk.style == {style!r}")
        found = desktop.extended_style(pet.handle("app.stage.surface"))
        assert found & (NO_ACTIVATE | LAYERED) == flags, style


def test_it_brings_an_agent_s_window_back(pet, notepad):
    pid, handle = notepad
    pet.open()
    user32.ShowWindow(ctypes.c_void_p(handle), 6)  # minimise
    pet.click("toolbar", "pet")
    assert pet.ask(f"app.desk.platform.raise_window([{pid}], None, 'shop')")
    wait_until(lambda: user32.GetForegroundWindow() == handle, "the focus")
    assert not user32.IsIconic(ctypes.c_void_p(handle))


def test_quit_ends_it(pet):
    pet.open()
    pet.hover()
    desktop.click(RIGHT)
    pet.point("menu", "quit")
    desktop.click()
    assert pet.process.wait(30) == 0
