"""Provides surfaces, input, screens and timers. No other part of the window uses Tk."""

import sys
from pathlib import Path

from chillbi.window.desktop.protocol import Desktop


def open_desktop(home: Path, style: str = "auto") -> Desktop:
    """Start this system's desktop for the `style` setting. Call this once, on the main thread."""
    if sys.platform == "win32":
        from chillbi.window.desktop.windows.desktop import WindowsDesktop

        return WindowsDesktop(style)
    elif sys.platform == "darwin":
        from chillbi.window.desktop.macos.desktop import MacDesktop

        return MacDesktop(home, style)
    else:
        from chillbi.window.desktop.x11.desktop import X11Desktop

        return X11Desktop(style)
