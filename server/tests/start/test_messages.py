"""A first run that cannot end in a pet ends in one message, with the command that mends it."""

import sys

import pytest

from chillbi.launch import arrival
from chillbi.system import libraries
from chillbi.system.remedies import Python, install_command
from tests.start.machine import only_message, prompt, text_of
from tests.support import posix_only, wait_until

A_DISPLAY = {"DISPLAY": "no display"}
on_x11 = pytest.mark.skipif(sys.platform != "linux", reason="only X11 can lack a display")


@posix_only
@pytest.mark.parametrize(
    ("lacking", "parts", "cause"),
    [
        (["_tkinter"], ["tk"], "has no Tk"),
        (["ensurepip"], ["pip"], "has no pip"),
        (["_tkinter", "ensurepip"], ["tk", "pip"], "has no Tk"),
    ],
)
def test_a_python_that_lacks_a_part_still_serves(machine, start, lacking, parts, cause):
    machine.env["CHILLBI_PYTHON"] = str(machine.bare_python(*lacking))
    if "pip" not in parts:
        machine.add_script("uv", "exit 1")  # quicker to fail than pip
    server = start(**A_DISPLAY)
    message = only_message(server)
    assert cause in message
    assert f"Run `{install_command(parts)}`, then start a new session." in message
    assert server.call("get_pet_state")["agents"]["activity"] == "thinking"
    if "tk" in parts:
        assert not (machine.data / "python").exists()  # the user may install another
    if lacking == ["ensurepip"]:
        report = text_of(server, "run_doctor")
        assert "failure  libraries" in report
        assert "`chillbi " not in report


@posix_only
def test_a_failed_install_is_told_once_and_later_succeeds(machine, start, home):
    machine.add_python("python3", machine.bare_python())
    (pins := machine.folder / "pins.txt").write_text("pillow==9")
    of_a_project = {"PIP_PREFIX": str(machine.project), "PIP_CONSTRAINT": str(pins)}
    server = start(**A_DISPLAY, **of_a_project)
    message = only_message(server)
    assert "could not be installed: No matching distribution" in message
    assert "at once with /chillbi:open" in message

    machine.publish_libraries()
    wait_until(lambda: "installed" not in server.call("open_pet_window")["reason"], seconds=120)
    assert len(list(machine.data.glob("libraries-*/PIL"))) == 1
    assert list(machine.data.glob("*.draft*")) == []
    assert list(home.parent.iterdir()) == [home]  # no cache of pip's


@posix_only
def test_a_fault_that_nothing_foresaw_is_told_too(machine, start):
    machine.env["CHILLBI_PYTHON"] = str(machine.bare_python("importlib.metadata"))
    message = only_message(start(**A_DISPLAY))
    assert "importlib.metadata" in message
    assert message.endswith("Run /chillbi:doctor.")


UV = """
while [ "$1" != --target ]; do shift; done
tries=$(/usr/bin/wc -l < "${0%/*}/../runs")
[ $tries = 1 ] && /bin/mkdir "$2" && kill -9 $PPID && exit
[ $tries = 2 ] && echo "error: Failed to fetch: dns error" >&2 && exit 2
/bin/mkdir -p "$2/PIL"
"""


@on_x11
def test_uv_stands_in_for_pip_and_is_tried_again_in_the_session(machine, ctx, clock, monkeypatch):
    folder = machine.data / "libraries-0"
    monkeypatch.setattr(sys, "executable", str(machine.bare_python()))
    monkeypatch.setattr(libraries, "_python_has_libraries", lambda: False)
    for name, value in {"PATH": machine.bin, "CHILLBI_LIBRARIES": folder, **A_DISPLAY}.items():
        monkeypatch.setenv(name, str(value))
    machine.add_script("uv", UV)
    obstacles, notices = [], []
    monkeypatch.setattr(clock, "wait", lambda *_: obstacles.append(libraries.obstacle()[0]))

    arrival.arrive(ctx.home, clock, lambda: obstacles.append("opened"), notices.append)

    causes = [text.rpartition(": ")[2].partition(".")[0] for text in obstacles]
    assert causes == [
        "the installer was interrupted",
        "the package index cannot be reached",
        "opened",
    ]
    assert len(notices) == 1
    assert [path.name for path in machine.data.glob("libraries-0*/*")] == ["PIL"]


@on_x11
def test_no_display_is_told_in_the_first_session_only(start_server):
    assert "DISPLAY is not set" in only_message(start_server("--auto-open"))
    second = start_server("--auto-open")
    wait_until(lambda: "out of sight" in second.log)
    assert [prompt(second) for _ in range(5)] == [None] * 5


@pytest.mark.parametrize(
    ("python", "command"),
    [
        (Python("/usr", "3.11.2", "debian"), "sudo apt install python3-tk"),
        (Python("/usr", "3.13.1", "debian", False), "sudo apt install python3.13-tk"),
        (Python("/usr", "3.12.1", "fedora", False), "sudo dnf install python3.12-tkinter"),
        (Python("/usr", "3.13.1", "arch"), "sudo pacman -S tk"),
        (Python("/usr", "3.11.1", "suse"), "sudo zypper install python311-tk"),
        (
            Python("/opt/homebrew/Cellar/python@3.14/x", "3.14.0", "macos"),
            "brew install python-tk@3.14",
        ),
        (Python("/opt/local/Library/x", "3.12.0", "macos"), "sudo port install py312-tkinter"),
        (
            Python("/u/.local/share/uv/python/x", "3.12.8", "arch"),
            "uv python install --reinstall 3.12",
        ),
        (
            Python("/u/.pyenv/versions/3.12.1", "3.12.1", "debian"),
            "sudo apt install tk-dev && pyenv install --force 3.12.1",
        ),
        (Python("C:\\Python313", "3.13.1", "windows"), "winget install --force Python.Python.3.13"),
    ],
)
def test_the_command_fits_that_python(python, command):
    assert install_command(["tk"], python) == command
