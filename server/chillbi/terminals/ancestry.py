"""The processes between an agent and its terminal."""

from chillbi.system.processes import Process, look_up

_MAX_DEPTH = 64
# They own windows and start terminals, but are none.
_DESKTOP_SHELLS = ("explorer.exe", "gnome-shell", "plasmashell", "xfce4-panel", "xfdesktop")


def family(pid: int | None) -> list[Process]:
    """The process and its ancestors, the nearest first. Empty if it is gone."""
    found: list[Process] = []
    process = look_up(pid) if pid else None
    while process and process.name.lower() not in _DESKTOP_SHELLS and len(found) < _MAX_DEPTH:
        found.append(process)
        parent = look_up(process.parent) if process.parent > 1 else None
        # Windows keeps a dead parent's pid, which a younger process may have taken.
        process = parent if parent and parent.started <= process.started else None
    return found
