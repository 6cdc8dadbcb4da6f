"""Windows: a console's window, as Windows Terminal arranges it when it is the default terminal."""

import subprocess
import sys
from contextlib import ExitStack

import pytest

from chillbi.terminals import SessionLocation, focused, visit
from tests.support import wait_until

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")

TERMINAL = """
import os, sys, tkinter
root = tkinter.Tk(); root.title(sys.argv[1]); root.update()
print(os.getpid(), int(root.wm_frame(), 16), flush=True)
root.mainloop()
"""
# The console host makes this window in the shell's name, owned by the terminal's.
SHELL = """
import ctypes, os, sys
from ctypes import c_void_p, c_wchar_p, wintypes
user32 = ctypes.WinDLL("user32")
name = ctypes.create_unicode_buffer("PseudoConsoleWindow")
fields = (c_void_p * 9)(0, ctypes.cast(user32.DefWindowProcW, c_void_p))
fields[8] = ctypes.addressof(name)
assert user32.RegisterClassW(fields)
popup, owner = wintypes.DWORD(0x80000000), c_void_p(int(sys.argv[1]))
assert user32.CreateWindowExW(0, name, None, popup, 0, 0, 0, 0, owner, None, None, None)
print(os.getpid(), flush=True)
message = wintypes.MSG()
while user32.GetMessageW(ctypes.byref(message), None, 0, 0):
    user32.DispatchMessageW(ctypes.byref(message))
"""


def test_a_shell_that_does_not_descend_from_its_terminal_is_reached():
    from chillbi.system.processes import end_family
    from chillbi.terminals.win32 import Win32Manager

    with ExitStack() as stack:

        def start(source, argument):
            command = [sys.executable, "-c", source, str(argument)]
            process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
            stack.callback(end_family, process.pid)
            return list(map(int, process.stdout.readline().split()))

        _, terminal = start(TERMINAL, "Terminal")
        editor_pid, editor = start(TERMINAL, "Editor")
        shell = SessionLocation("shell", "shop", *start(SHELL, terminal))
        assert visit(SessionLocation("editor", "blog", editor_pid)).ok
        wait_until(lambda: Win32Manager().list_windows().focus == str(editor))
        assert focused([shell]) == set()
        assert visit(shell).ok
        wait_until(lambda: Win32Manager().list_windows().focus == str(terminal))
        assert focused([shell]) == {"shell"}
        start(SHELL, terminal)  # a second tab, which may be the one in front
        assert focused([shell]) == set()
