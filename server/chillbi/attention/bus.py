"""Calls a method on the desktop's session bus, through `dbus-send` or `gdbus`."""

import os
import shutil

from chillbi.terminals.programs import output_of


def call(service: str, path: str, method: str, *texts: str) -> str:
    """Return the answer as the program prints it, or "" after any failure."""
    folder = os.environ.get("XDG_RUNTIME_DIR")
    if not os.environ.get("DBUS_SESSION_BUS_ADDRESS") and not (
        folder and os.path.exists(f"{folder}/bus")
    ):
        return ""  # either program would start a bus of its own
    if shutil.which("dbus-send"):
        options = "--session", "--print-reply=literal", f"--dest={service}"
        return output_of("dbus-send", *options, path, method, *(f"string:{t}" for t in texts))
    return output_of("gdbus", "call", "-e", "-d", service, "-o", path, "-m", method, *texts)


def is_running(service: str) -> bool:
    """Return whether the service is on the bus. Calling one that is not could start it."""
    bus = "org.freedesktop.DBus"
    return "true" in call(bus, "/org/freedesktop/DBus", f"{bus}.NameHasOwner", service)
