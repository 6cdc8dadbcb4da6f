"""The real window, used with a mouse through the model of Tk on a Mac in `aqua.py`."""

import subprocess
import sys

import pytest

from tests.desktops.pets import SessionPet
from tests.support import PATIENCE, SERVER_DIR, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the model runs on X11's Tk")


class ModelledPet(SessionPet):
    def __init__(self, home):
        super().__init__(home, None, [sys.executable, "-m", "tests.desktops.aqua"], density=2)

    def do(self, *action):
        self.describe(action)

    def hover(self):
        self.do("move", *self.belly)
        self.rect("toolbar")

    def click_at(self, x, y):
        for action in (("move", x, y), ("left_down",), ("left_up",)):
            self.do(*action)

    def click(self, panel, key):
        self.do("move", *self.spot(panel, key))
        wait_until(lambda: self.panel(panel)["hovered"] == key, f"the pointer on {key}")
        self.click_at(*self.spot(panel, key))

    def open_menu(self):
        self.hover()
        self.do("right_click")
        self.rect("menu")


@pytest.fixture
def pet(home, display):
    pet = ModelledPet(home)
    yield pet
    pet.close()
    assert pet.log == ""


@pytest.mark.parametrize("style", ["auto", "card"])
def test_the_first_click_on_each_surface_arrives(pet, style):
    pet.open(style=style).hover()
    pet.click("toolbar", "collection")
    pet.rect("collection")
    pet.click("collection", "close")
    pet.wait_until_closed("collection")
    pet.hover()
    pet.click_at(*pet.belly)
    pet.rect("bubble")
    pet.wait_for(is_active=False, switched_spaces=False)


@pytest.mark.parametrize("steps", [(8, 16, 200), (200,)], ids=["drag", "flick"])
def test_a_dragged_pet_is_let_go(pet, steps):
    """In a flick, the pointer leaves the window with its first move, and Tk reports no more."""
    pet.open().hover()
    (x, y), before = pet.belly, pet.body
    pet.do("left_down")
    for step in steps:
        pet.do("move", x - step, y)
        pet.wait_for(dragged=True)
    pet.wait_until_closed("toolbar")
    pet.do("left_up")
    pet.wait_for(dragged=False)
    assert pet.body == before._replace(x=before.x - 200)


@pytest.mark.parametrize("style", ["auto", "card"])
def test_a_right_click_opens_the_menu_at_the_start_and_after_each_use(pet, style):
    pet.open(style=style)
    counts = []
    for _ in range(3):
        pet.open_menu()
        pet.click("menu", "collection")
        pet.click("collection", "close")
        pet.do("move", 0, 0)
        pet.wait_for(is_active=False, switched_spaces=False, panels={})
        counts.append(pet.describe()["toplevels"])
    assert counts[-1] <= counts[0] + 2, "closed windows are not used again"


TRIAL = """
from PIL import Image
from tests.desktops import aqua
from chillbi.window.desktop.macos import appkit, trial
aqua.install()
{fault}
desktop, heard = trial.MacDesktop(None, "shaped"), []
surface = desktop.open("floating", heard.append)
surface.show(surface.upload(Image.new("RGBA", (80, 80), "pink")), (200, 200))
desktop.flush()
print(trial.click_fault(desktop, surface, heard))
"""


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("", "None"),
        ("aqua.Mac.ordered = aqua.Mac.stack", "Tk would not find"),
        ("appkit.ClearWindow.let_clicks_through = lambda *_: None", "would miss"),
        ("aqua.Mac.window_at = lambda *_: None", "would miss"),
        ("aqua.tk.Misc.bind_all = lambda *_: None", "did not arrive"),
    ],
)
def test_the_trial_notices_a_click_that_would_be_lost(display, fault, said):
    command = [sys.executable, "-c", TRIAL.format(fault=fault)]
    done = subprocess.run(command, cwd=SERVER_DIR, capture_output=True, text=True, timeout=PATIENCE)
    assert said in done.stdout, done


REUSE = """
from PIL import Image
from tests.desktops import aqua
aqua.install()
desktop, heard, counts = aqua.MacDesktop(None, "shaped"), [], set()
for text in ("one", "two", "three"):
    surface = desktop.open("dialog", heard.append)
    surface.show(surface.upload(Image.new("RGBA", (80, 80), "pink")), (200, 200))
    field = surface.edit(text, 20, list, print)
    desktop.flush()
    desktop.root.focus_get().event_generate("<KeyPress-a>")
    print(field.state().text, end=" ")
    for event in ("<Shift-MouseWheel>", "<MouseWheel>"):
        desktop.root.event_generate(event, delta=-1, rootx=120, rooty=120)
    surface.close()
    desktop.flush()
    counts.add(len(desktop.root.tk.call("info", "commands")))
print(len(counts), [event.steps for event in heard if event.kind == "scroll"])
"""


def test_a_reused_window_takes_text_and_the_wheel_and_keeps_nothing_of_its_last_use(display):
    command = [sys.executable, "-c", REUSE]
    done = subprocess.run(command, cwd=SERVER_DIR, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.stdout, done.stderr) == ("a a a 1 [1, 1, 1]\n", "")
