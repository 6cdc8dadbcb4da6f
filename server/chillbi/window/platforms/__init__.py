"""What differs between desktops, one file for each."""

import sys

from chillbi.window.platforms.base import Platform


def open_platform(window_class: str) -> Platform:
    if sys.platform == "win32":
        from chillbi.window.platforms.windows import Windows as Native
    elif sys.platform == "darwin":
        from chillbi.window.platforms.macos import MacOS as Native
    else:
        from chillbi.window.platforms.x11 import X11 as Native
    return Native(window_class)
