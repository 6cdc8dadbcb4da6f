"""`python -m chillbi.window`: paint the pet first, and load everything else afterwards."""

import logging
import os
import sys
from contextlib import suppress

from chillbi import jsontext
from chillbi.launch import presence
from chillbi.sprites.library import portrait_for
from chillbi.store.preferences import VIEW_MODES
from chillbi.system.home import find_home
from chillbi.window.desktop import open_desktop
from chillbi.window.model.prefs import Prefs
from chillbi.window.model.settings import OWES_INTRODUCTION, POSITION, STYLE, VIEW_MODE
from chillbi.window.scene.stage import Stage
from chillbi.wire import codec
from chillbi.wire.address import WINDOW_LOCK
from chillbi.wire.snapshot import Snapshot

log = logging.getLogger(__name__)


def main(arguments: list[str]) -> int:
    modes = VIEW_MODES
    if arguments and arguments not in [["--view-mode", mode] for mode in modes]:
        sys.exit(f"usage: python -m chillbi.window [--view-mode {'|'.join(modes)}]")
    home = find_home()
    is_first = not (home / WINDOW_LOCK).exists()  # every window leaves this file behind
    if presence.claim_window(home) is None:
        return 0
    presence.keep_reachable(home)
    prefs, state = Prefs(home), _snapshot()
    if is_first and prefs[POSITION] is None:
        with suppress(OSError):  # saved, so that the introduction survives a failed start
            prefs.save(OWES_INTRODUCTION, True)
    if arguments:
        prefs.override(VIEW_MODE, arguments[1])
    desktop = open_desktop(home, style=prefs[STYLE])
    stage = Stage(desktop, prefs)
    character_id = state.gacha.active_character_id if state else None
    stage.show(stage.upload(portrait_for(home, character_id, stage.px)))
    desktop.flush()

    def load_the_rest() -> None:
        try:
            from chillbi.window.app import App

            App(home, desktop, prefs, stage, state).start()
        except Exception:  # an unresponsive picture could not even be closed
            log.exception("The window could not start.")
            os._exit(1)

    desktop.call_later(0, load_the_rest)
    desktop.run()
    return 0


def _snapshot() -> Snapshot | None:
    """Return the state that the launcher handed over, so that the first frame needs no hub."""
    text = os.environ.pop(presence.SNAPSHOT_VARIABLE, "")
    try:
        return codec.from_json(Snapshot, jsontext.decode(text))
    except ValueError:
        return None


if __name__ == "__main__":
    os._exit(main(sys.argv[1:]))  # without waiting for the worker threads
