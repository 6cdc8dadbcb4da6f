"""The parts made for macOS that any Tk can run."""

from chillbi.hub.presence import CLOSED_MARK
from tests.support import PATIENCE


def test_hover_works_with_no_events_from_tk(pet):
    def pretend_pointer_at(place):
        pet.ask(f"setattr(app.desk.root, 'winfo_pointerxy', lambda: {place})")

    pet.open()
    module = "__import__('importlib').import_module('chillbi.window.platforms.pointer')"
    pet.ask(f"{module}.PointerWatch(app.desk.root)")
    pretend_pointer_at(pet.belly)
    for key in ("pull", "settings"):
        pretend_pointer_at(pet.spot("toolbar", key))
        pet.wait(f"panels['toolbar'].hovered == {key!r}")
    pretend_pointer_at((0, 0))
    pet.wait("not panels['toolbar'].is_open")
    pet.ask("app.stage.surface.canvas.event_generate('<Enter>')")  # as a click does, with no Leave
    pet.wait("not app.hover.active")


def test_quitting_from_the_dock_counts_as_closing_the_pet(pet):
    pet.open()
    pet.ask("app.desk.root.tk.call('after', 0, '::tk::mac::Quit')")
    assert pet.process.wait(PATIENCE) == 0
    assert (pet.home / CLOSED_MARK).exists()
