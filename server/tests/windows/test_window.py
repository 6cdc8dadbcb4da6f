"""The real window on Windows, used with pointer and keyboard. Any logged fault fails a test."""

import ctypes
import subprocess
import sys

import pytest

from tests.support import PATIENCE, SERVER_DIR, wait_until
from tests.window.desktop import hook
from tests.windows import desktop
from tests.windows.desktop import CONTROL, ENTER, ESCAPE, LEFT, RIGHT, chord, move, user32

TOPMOST, TOOL_WINDOW, LAYERED, NO_ACTIVATE = 0x8, 0x80, 0x80000, 0x08000000
NOTEPAD = """
import tkinter
root = tkinter.Tk()
root.title("notepad")
root.geometry("400x300+20+20")
root.clipboard_clear()
root.clipboard_append("\\ucc39\\uc300\\U0001f361")
root.update()
print(int(root.frame(), 16), flush=True)
root.mainloop()
"""
TAKES_THE_KEYBOARD = """
from chillbi.window.desktop.windows.desktop import WindowsDesktop, handle_of, user32

class Desktop(WindowsDesktop):
    def _make_waker(self, on_wake):
        wake = super()._make_waker(on_wake)
        self.root.after_idle(user32.SetForegroundWindow, handle_of(self.root))
        self.root.update_idletasks()
        print(user32.GetForegroundWindow() == handle_of(self.root))
        return wake

Desktop("auto").flush()
print(user32.GetForegroundWindow())
"""


@pytest.fixture
def pet(home):
    ctypes.WinDLL("shcore").SetProcessDpiAwareness(2)  # to count pixels as the pet does
    move(0, 0)
    pet = desktop.Pet(home)
    yield pet
    pet.close()
    assert pet.log == ""


@pytest.fixture
def notepad():
    """The handle of another program's window, which has the focus and has copied a name."""
    with subprocess.Popen([sys.executable, "-c", NOTEPAD], stdout=subprocess.PIPE) as process:
        try:
            handle = int(process.stdout.readline())
            move(200, 200)
            desktop.click()
            wait_until(lambda: user32.GetForegroundWindow() == handle, "the focus")
            yield handle
        finally:
            process.kill()


def test_the_pet_floats_and_leaves_the_focus_alone(pet, notepad):
    pet.open()
    pet.point("toolbar", "pet")
    pet.rect("tooltip")
    assert user32.GetForegroundWindow() == notepad
    pet.click("toolbar", "pet")
    pet.rect("bubble")
    wanted = TOPMOST | TOOL_WINDOW | LAYERED | NO_ACTIVATE
    for title in ("Chillbi", "Chillbi bubble", "Chillbi toolbar"):
        assert desktop.extended_style(pet.handle(title)) & wanted == wanted, title
    move(*pet.belly)
    desktop.click(RIGHT)
    pet.click("menu", "break")
    pet.wait_for_pose("take_a_break")
    wait_until(lambda: user32.GetForegroundWindow() == notepad, "the focus to come back")


def test_the_keyboard_is_handed_back_if_tk_takes_it_as_it_starts(notepad):
    """Wine does not let Tk take it, so the test does what Windows does for an active program."""
    done = subprocess.run(
        [sys.executable, "-c", TAKES_THE_KEYBOARD], capture_output=True, cwd=SERVER_DIR
    )
    assert done.stdout.split() == [b"True", b"%d" % notepad], done


def test_it_speaks_korean_and_follows_an_agent(pet):
    pet.open()
    assert pet.call("pet_say", text="안녕 🍡 [$x] {")["broadcasted"]
    pet.wait_for_speech("안녕 🍡 [$x] {")
    hook("UserPromptSubmit")
    pet.wait_for_pose("thinking")
    hook("PermissionRequest")
    wait_until(lambda: "shop" in " ".join(pet.texts("call")), "the call")
    pet.hover()
    pet.rect("status")


def test_dragging_moves_it_and_the_place_is_saved(pet):
    pet.open(reduced_motion=True)  # so that it is not tossed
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


def test_the_collection_takes_clicks_typing_and_pasting(pet, notepad):
    pet.own("mochi", "melon")
    pet.open()
    pet.click("toolbar", "collection")
    pet.click("collection", "character:melon")
    pet.wait_until_enabled("collection", "rename")
    pet.click("collection", "rename")
    chord(CONTROL, ord("V"))
    chord(ord("2"))
    chord(ENTER)
    wait_until(lambda: pet.call("get_inventory")["inventory"]["melon"]["nickname"] == "찹쌀🍡2")
    chord(ESCAPE)
    pet.wait_until_closed("collection")
    wait_until(lambda: user32.GetForegroundWindow() == notepad, "the focus to go back")


def test_settings_remake_the_window_and_shortcuts_work(pet):
    pet.open()
    pet.click("toolbar", "settings")
    pet.click("settings", "size:large")
    wait_until(lambda: pet.prefs.get("size") == "large")
    chord(CONTROL, ord("M"))
    wait_until(lambda: pet.prefs.get("quiet"))
    floating = NO_ACTIVATE | LAYERED
    for style, flags in (("card", floating), ("managed", 0), ("shaped", floating)):
        pet.click("settings", f"style:{style}")
        pet.wait_for(style=style)
        assert desktop.extended_style(pet.handle("Chillbi")) & floating == flags, style


def test_quit_ends_it(pet):
    pet.open()
    pet.hover()
    desktop.click(RIGHT)
    assert pet.rect("menu").overlap(pet.body)
    pet.point("menu", "quit")
    desktop.click()
    assert pet.process.wait(PATIENCE) == 0
