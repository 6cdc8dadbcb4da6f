"""The temporary title, on a real tty."""

import os
import threading
from contextlib import suppress

from chillbi.terminals import ttys
from tests.support import posix_only, wait_until

pytestmark = posix_only

RESTORE = b"\x1b[23;2t"


def test_the_title_is_restored_though_the_program_s_output_has_filled_the_tty():
    terminal, program = os.openpty()
    os.set_blocking(program, False)
    os.set_blocking(terminal, False)
    shown = bytearray()

    def read_all():
        with suppress(BlockingIOError):
            while True:
                shown.extend(os.read(terminal, 65536))
        return shown.endswith(RESTORE)

    def is_full():
        with suppress(BlockingIOError):
            return not os.write(program, b"x" * 100)
        return True

    busy_terminal = threading.Timer(0.1, read_all)

    def fill():
        for _ in range(3):  # the kernel moves the first part to another buffer
            while not is_full():
                pass
            os.sched_yield()
        busy_terminal.start()
        return "found"

    try:
        assert ttys.probe(os.ttyname(program), "shop\a\x1b[2J", fill) == "found"
        busy_terminal.join()
        wait_until(read_all, "the old title")
    finally:
        os.close(terminal)
        os.close(program)
    assert shown.replace(b"x", b"") == b"\x1b[22;2t\x1b]2;shop[2J\a" + RESTORE
