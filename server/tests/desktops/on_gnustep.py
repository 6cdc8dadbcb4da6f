"""The real window with its macOS desktop, on GNUstep's AppKit and X11's Tk."""

import runpy

from chillbi.window import desktop
from chillbi.window.desktop.macos.desktop import MacDesktop
from chillbi.window.desktop.macos.objc import class_named, pool, runtime, selector, send
from chillbi.window.desktop.macos.program import MacProgram
from chillbi.window.desktop.macos.toplevels import Toplevels


def keep_panels_from_the_keyboard():
    """On a Mac a panel with no title bar cannot have the keyboard, as such a window cannot."""
    name = selector("canBecomeKeyWindow")
    of_windows = runtime().class_getMethodImplementation(class_named("NSWindow"), name)
    runtime().class_replaceMethod(class_named("NSPanel"), name, of_windows, b"C@:")


def open_desktop(home, style="auto"):
    # GNUstep knows nothing of the clicks on Tk's windows.
    MacProgram.is_main_button_down = lambda _: None
    # On X11 the default target would take the keyboard, so it stays withdrawn.
    Toplevels.open_default_target = Toplevels.invisible
    mac = MacDesktop(home, style)

    def run_appkit():
        """On a Mac, Tk's loop is AppKit's too."""
        mac.call_later(0.05, run_appkit)
        with pool():
            application, now = send("NSApplication", "sharedApplication"), send("NSDate", "date")
            mode = send("NSString", "stringWithUTF8String:", b"NSDefaultRunLoopMode")
            ask = "nextEventMatchingMask:untilDate:inMode:dequeue:"
            while event := send(application, ask, -1, now, mode, True):
                send(application, "sendEvent:", event)

    if mac.program.application:
        keep_panels_from_the_keyboard()
        run_appkit()
    return mac


if __name__ == "__main__":
    desktop.open_desktop = open_desktop
    runpy.run_module("tests.window.probe", run_name="__main__")
