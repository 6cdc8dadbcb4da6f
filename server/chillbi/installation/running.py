"""Ending the pet and its hub, whose files an upgrade or an uninstall is about to take away."""

import os
import signal
from contextlib import suppress
from pathlib import Path

from chillbi.launch.launcher import close_window
from chillbi.system import processes
from chillbi.system.clock import wait_until
from chillbi.system.lock import is_held
from chillbi.wire.address import HUB_LOCK, running_hub


def end_pet(home: Path) -> None:
    if not home.is_dir():
        return
    close_window(home)
    # Without that flag, it is a hub that the user runs in a terminal.
    if (hub := running_hub(home)) and "--exit-when-idle" in processes.command_line(hub.pid):
        with suppress(ProcessLookupError):
            os.kill(hub.pid, signal.SIGTERM)
        wait_until(lambda: not is_held(home / HUB_LOCK), 5)
