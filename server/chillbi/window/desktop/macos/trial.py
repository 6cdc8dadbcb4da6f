"""Runs in a child process: makes each AppKit call once, checks it, and prints the result."""

import os
import sys
import tkinter as tk

from PIL import Image

from chillbi.window.desktop.macos import objc
from chillbi.window.desktop.macos.appkit import UTILITY_LEVEL
from chillbi.window.desktop.macos.desktop import MacDesktop
from chillbi.window.desktop.macos.surface import ClearSurface
from chillbi.window.desktop.macos.verdict import CARD, CLICK_MISSES, PASSED
from chillbi.window.desktop.protocol import Input
from chillbi.window.geometry import Rect

BAND, ALPHAS = 24, (0, 255, 128)
MOST_WINDOWS = 50  # that are looked through, above the pet


def main() -> None:
    desktop = MacDesktop(None, "shaped")
    picture = Image.new("RGBA", (BAND * len(ALPHAS), BAND))
    for band, alpha in enumerate(ALPHAS):
        picture.paste((255, 128, 144, alpha), (band * BAND, 0, (band + 1) * BAND, BAND))
    screen = desktop.screens()[0]
    rect = Rect(screen.right // 2 * 2 - 160, screen.bottom // 2 * 2 - 160, *picture.size)
    heard: list[Input] = []
    surface = desktop.open("floating", heard.append)
    surface.show(surface.upload(picture), (rect.x - 20, rect.y - 20))
    surface.move(rect[:2])
    desktop.call_later(0.2, desktop.quit)
    desktop.run()
    fault = desktop.program.fault
    if isinstance(surface, ClearSurface):  # it is a plain surface if AppKit failed at once
        fault = fault or _fault_of(surface, rect)
        if objc.IS_APPLE:  # on GNUstep, Tk uses X11
            fault = fault or click_fault(desktop, surface, heard)
    surface.close()
    desktop.release_memory()
    desktop.flush()
    print(fault or PASSED, flush=True)


def try_card() -> None:
    """Try the only Objective-C call that the card style makes."""
    objc.keep_tk_from_activating()
    root = tk.Tk()
    root.attributes("-alpha", 0)
    root.update()
    print(PASSED, flush=True)


def click_fault(desktop: MacDesktop, surface: ClearSurface, heard: list[Input]) -> str | None:
    """Follow a click at the surface's centre through the window server, Tk and our bindings.

    No real click is made, since macOS would ask the user to allow it.
    """
    application, centre = desktop.program.application, surface.rect.centre
    assert application and surface.tk_window
    hit = application.window_hit_at(centre)
    for _ in range(MOST_WINDOWS):  # another program's window may happen to be in the way
        if hit and not application.owns_window(hit):
            hit = application.window_hit_at(centre, below=hit)
    if hit != surface.tk_window.number:
        return CLICK_MISSES
    if application.first_ordered_window_at(centre) != hit:
        return "Tk would not find the window that is clicked"
    x, y = (length // desktop.density for length in centre)
    for event in ("<ButtonPress-1>", "<ButtonRelease-1>"):
        surface.top.event_generate(event, rootx=x, rooty=y)
    if not {"press", "release"} <= {event.kind for event in heard}:
        return "a click did not arrive"
    return None


def _fault_of(surface: ClearSurface, rect: Rect) -> str | None:
    window, tk_window = surface.clear_window, surface.tk_window
    if not window.is_clear_and_visible():
        return "the window is hidden or opaque"
    if window.rect != rect:
        return f"the window is at {tuple(window.rect)}, not {tuple(rect)}"
    if window.level != UTILITY_LEVEL:
        return "the window does not stay on top"
    if objc.IS_APPLE and (tk_window is None or tk_window.rect != rect):  # on GNUstep, Tk uses X11
        return "the window that takes the clicks is not under the picture"
    if tk_window and not 0 < tk_window.opacity < 0.05:
        return "the window that takes the clicks can be seen"
    drawn = window.read_back().getchannel("A").resize((len(ALPHAS), 1), Image.Resampling.NEAREST)
    if any(abs(got - wanted) > 24 for got, wanted in zip(drawn.tobytes(), ALPHAS, strict=True)):
        return f"alphas of {ALPHAS} were drawn as {tuple(drawn.tobytes())}"
    return None


if __name__ == "__main__":
    try_card() if CARD in sys.argv[1:] else main()
    os._exit(0)
