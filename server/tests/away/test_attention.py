"""Idle time and Do Not Disturb, on a real X server, compositors and notification daemon."""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

import pytest

from chillbi.attention import bus, do_not_disturb
from chillbi.attention.idle import IdleTime
from tests.support import need, wait_until
from tests.terminals.support import Terminals, output
from tests.terminals.test_wayland import desk  # noqa: F401

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's desktops")


def test_with_no_display_nothing_is_known():
    assert IdleTime().seconds() is None


def test_on_x11_input_ends_the_idle_time(display, monkeypatch):
    need(shutil.which("xdotool"), "xdotool")
    idle = IdleTime()
    wait_until(lambda: idle.seconds() > 0.2, "idle time to pass")
    before = time.monotonic()
    output("xdotool", "key", "a")
    assert idle.seconds() <= time.monotonic() - before + 0.01
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)
    assert idle.seconds() is None


@pytest.mark.desktops
def test_a_compositor_tells_of_idle_time(desk):  # noqa: F811
    idle = IdleTime()
    wait_until(lambda: idle.seconds() > 3, "idle time to pass")
    if "SWAYSOCK" in os.environ:
        need(shutil.which("wtype"), "wtype")
        output("wtype", "a")
        wait_until(lambda: idle.seconds() < 1, "the key to count")
    idle.close()


@pytest.mark.desktops
@pytest.mark.parametrize("has_dbus_send", [True, False])
def test_dunst_s_pause_is_do_not_disturb(display, tmp_path, monkeypatch, has_dbus_send):
    for program in ("dunst", "dbus-daemon", "gdbus"):
        need(shutil.which(program), program)
    if not has_dbus_send:
        monkeypatch.setattr(bus.shutil, "which", lambda name: None)
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address := f"unix:path={tmp_path}/bus")
    with Terminals(tmp_path) as programs:
        programs.start("dbus-daemon", "--session", f"--address={address}")
        wait_until((tmp_path / "bus").exists, "the session bus")
        assert not do_not_disturb.is_on()
        assert not bus.is_running("org.freedesktop.Notifications")  # asking has not started one
        programs.start("dunst")
        wait_until(lambda: bus.is_running("org.freedesktop.Notifications"), "dunst")
        assert not do_not_disturb.is_on()
        output("dunstctl", "set-paused", "true")
        assert do_not_disturb.is_on()


@pytest.mark.desktops
def test_gnome_tells_of_idle_time(monkeypatch):
    for program in ("mutter", "dbus-daemon"):
        need(shutil.which(program), program)
    with tempfile.TemporaryDirectory() as name, Terminals(Path(name)) as programs:
        monkeypatch.setenv("XDG_RUNTIME_DIR", name)
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address := f"unix:path={name}/bus")
        programs.start("dbus-daemon", "--session", f"--address={address}")
        wait_until((programs.folder / "bus").exists, "the session bus")
        programs.start("mutter", "--headless", "--wayland", "--no-x11")
        wait_until((programs.folder / "wayland-0").exists, "Mutter")
        monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
        wait_until(lambda: 1 < (IdleTime().seconds() or 0) < 60, "idle time to pass")
