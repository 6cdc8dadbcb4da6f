"""macOS, without PyObjC, which crashes with some Tk builds."""

import ctypes
import io
import threading
import tkinter as tk
from collections.abc import Sequence
from contextlib import suppress

from PIL import Image

from chillbi.window.geometry import Rect
from chillbi.window.platforms.base import Platform, Role
from chillbi.window.platforms.pointer import PointerWatch

_MENU_BAR, _DOCK = 38, 70  # in points; Tk cannot ask for them


class MacOS(Platform):
    shapes_well = False  # transparency leaves ghosts on Tk 8.6, and is black on some Tk 9

    def __init__(self, window_class: str) -> None:
        with suppress(OSError):
            _keep_tk_from_activating()
        super().__init__(window_class)
        PointerWatch(self.root)

    def screens(self) -> list[Rect]:
        (main,) = super().screens()
        return [Rect(0, _MENU_BAR, main.width, main.height - _MENU_BAR - _DOCK)]

    def prepare(
        self, top: tk.Toplevel, canvas: tk.Canvas, role: Role, shaped: bool, on_top: bool
    ) -> None:
        if role == "floating":  # a dialog keeps its title bar, or it could not be typed in
            with suppress(tk.TclError):  # as Tk's own tooltips: it never gets the keyboard
                top.tk.call("tk::unsupported::MacWindowStyle", "style", top, "help", "noActivates")
            top.overrideredirect(True)
        top.attributes("-topmost", on_top)
        if shaped:
            top.attributes("-transparent", True)
            top.configure(background="systemTransparent")
            canvas.configure(background="systemTransparent")

    def encode(self, image: Image.Image, shaped: bool) -> tuple[bytes, bytes | None]:
        if not shaped:
            return super().encode(image, shaped)
        png = io.BytesIO()
        image.save(png, "PNG", compress_level=0)
        return png.getvalue(), None

    def raise_window(self, pids: Sequence[int], window_id: int | None, title: str) -> bool:
        """Only the terminal's application can be raised: its windows need a permission."""
        import subprocess

        import psutil

        for pid in pids[1:]:  # the agent itself may run from a bundle, as Python does
            with suppress(psutil.Error):
                bundle, found, _ = psutil.Process(pid).exe().partition(".app/")
                if found and not bundle.endswith("/Python"):
                    command = ["/usr/bin/open", "-a", f"{bundle}.app"]
                    threading.Thread(target=subprocess.run, args=[command], daemon=True).start()
                    return True
        return False


def _keep_tk_from_activating() -> None:
    """Tk activates the program whenever it maps a window, so each bubble would take the keyboard.

    Its application class is given a method that does nothing in place of the one that it calls
    for that. A click in a window still activates the program, since the system does that itself.
    """
    objc, pointer = ctypes.CDLL("/usr/lib/libobjc.A.dylib"), ctypes.c_void_p
    for function in (objc.objc_getClass, objc.sel_registerName, objc.class_getMethodImplementation):
        function.restype = pointer
    if application := pointer(objc.objc_getClass(b"TKApplication")):
        harmless, activate = (
            pointer(objc.sel_registerName(name))
            for name in (b"self", b"activateIgnoringOtherApps:")
        )
        nothing = pointer(objc.class_getMethodImplementation(application, harmless))
        objc.class_addMethod(application, activate, nothing, b"v@:c")
