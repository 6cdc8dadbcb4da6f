"""Calls methods on D-Bus through `gdbus`, whose arguments and answers are GVariant text."""

import re
import shutil
from typing import NamedTuple

from chillbi.terminals.finding import Lineage
from chillbi.terminals.programs import output_of, run
from chillbi.terminals.tab import Advice

_STRING = re.compile(r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)\"""")


class BusPeer(NamedTuple):
    address: str  # of the bus, or empty for this process's session bus
    name: str

    def call(self, path: str, method: str, *arguments: str) -> str | None:
        """Return the answer, or None if the call fails. Pass text through `quoted` first."""
        return run("gdbus", "call", *self._options(path), f"--method={method}", "--", *arguments)

    def owner(self) -> int | None:
        """Return the pid of the process that has this name, without starting one."""
        daemon = self._replace(name="org.freedesktop.DBus")
        method = f"{daemon.name}.GetConnectionUnixProcessID"
        return number_in(daemon.call("/", method, quoted(self.name)))

    def children(self, path: str) -> list[str]:
        nodes = output_of("gdbus", "introspect", *self._options(path))
        return [f"{path}/{name}" for name in re.findall(r"^ +node (\w+) \{", nodes, re.MULTILINE)]

    def _options(self, path: str) -> tuple[str, ...]:
        bus = f"--address={self.address}" if self.address else "--session"
        return bus, f"--dest={self.name}", f"--object-path={path}"


def session_peer(lineage: Lineage, name: str) -> BusPeer:
    """Return a peer on the terminal's own bus, since on another the name would be a stranger's."""
    return BusPeer(lineage.variable("DBUS_SESSION_BUS_ADDRESS"), name)


def quoted(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def strings_in(answer: str | None) -> list[str]:
    found = (single or double for single, double in _STRING.findall(answer or ""))
    return [re.sub(r"""\\(['"\\])""", r"\1", text) for text in found]


def number_in(answer: str | None) -> int | None:
    found = re.search(r"\b\d+\b", answer or "")
    return int(found[0]) if found else None


def advise_on_gdbus() -> Advice | None:
    if shutil.which("gdbus"):
        return None
    fix = "`sudo apt install libglib2.0-bin` or `sudo dnf install glib2`"
    return Advice("its tabs are reached through `gdbus`, which is missing", fix)
