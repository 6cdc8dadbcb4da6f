"""Binds the Xlib calls that the window needs and Tk lacks: events, monitors, pixmaps, shapes."""

import ctypes
from collections.abc import Iterator, Sequence
from contextlib import suppress
from ctypes import POINTER, byref, c_int, c_long, c_short, c_ubyte, c_uint, c_ulong, c_void_p

from chillbi.system.xlib import XConnection, XEvent
from chillbi.window.geometry import Rect

BOUNDING, INPUT = 0, 2  # kinds of shape
MOTION, STRUCTURE_CHANGES, PROPERTY_CHANGES = 1 << 6, 1 << 17, 1 << 22  # event masks
MOTION_NOTIFY, PROPERTY_NOTIFY = 6, 28

_KEY_PRESS = 2
_Z_PIXMAP, _REVERT_TO_POINTER_ROOT = 2, 1
_ANY_CHANGE_OF_OWNER = 0b111
_MAX_SIDE = 16384


class _XineramaScreen(ctypes.Structure):
    _fields_ = (("number", c_int), *((name, c_short) for name in ("x", "y", "width", "height")))


class _KeyEvent(ctypes.Structure):
    _fields_ = (
        *(("type", c_int), ("serial", c_ulong), ("send_event", c_int), ("display", c_void_p)),
        *((name, c_ulong) for name in ("window", "root", "subwindow", "time")),
        *((name, c_int) for name in ("x", "y", "x_root", "y_root", "state", "keycode")),
        ("same_screen", c_int),
        ("padding", c_long * 24),  # to the size of any event
    )


class XDisplay(XConnection):
    def __init__(self) -> None:
        """Raise OSError if Xlib, the display or its SHAPE extension is missing."""
        self._ext = ctypes.CDLL("libXext.so.6")
        super().__init__()
        if not self.has_extension("SHAPE"):
            raise OSError("The display has no SHAPE extension.")
        x = self._x
        x.XCreateGC.restype = x.XCreateImage.restype = c_void_p
        x.XKeysymToKeycode.restype = c_ubyte
        x.XStringToKeysym.restype = c_ulong
        x.XCreatePixmap.restype = x.XCreateBitmapFromData.restype = c_ulong
        x.XGetSelectionOwner.restype = x.XCreateSimpleWindow.restype = c_ulong
        self._xinerama: ctypes.CDLL | None = None
        self._fixes: ctypes.CDLL | None = None
        with suppress(OSError):
            self._xinerama = ctypes.CDLL("libXinerama.so.1")
            self._xinerama.XineramaQueryScreens.restype = POINTER(_XineramaScreen)
        if self.has_extension("XFIXES"):
            with suppress(OSError):
                self._fixes = ctypes.CDLL("libXfixes.so.3")
                self._fixes.XFixesCreateRegionFromBitmap.restype = c_ulong
        self.screen: int = x.XDefaultScreen(self._display)
        self.descriptor: int = x.XConnectionNumber(self._display)
        self._contexts: dict[int, c_void_p] = {}  # a graphics context for each depth

    def has_extension(self, name: str) -> bool:
        unused = byref(c_int())
        return bool(self._x.XQueryExtension(self._display, name.encode(), unused, unused, unused))

    # Events

    def listen(self, window: int, mask: int) -> None:
        self._x.XSelectInput(self._display, c_ulong(window), c_long(mask))

    def listen_to_owner(self, selection: str) -> bool:
        """Ask for an event when the selection changes owner. Return False if unsupported."""
        fixes, unused = self._fixes, byref(c_int())
        if fixes is None or not fixes.XFixesQueryExtension(self._display, unused, unused):
            return False
        what = (self.root, self.atom(selection), _ANY_CHANGE_OF_OWNER)
        fixes.XFixesSelectSelectionInput(self._display, *map(c_ulong, what))
        return True

    def events(self) -> Iterator[XEvent]:
        """Yield the events that have arrived, without waiting."""
        while self._x.XPending(self._display):
            event = XEvent()
            self._x.XNextEvent(self._display, byref(event))
            yield event

    def send_key(self, window: int, name: str) -> None:
        """Send a key press to the program that made the window, and to no other."""
        x, display = self._x, self._display
        code = x.XKeysymToKeycode(display, c_ulong(x.XStringToKeysym(name.encode())))
        event = _KeyEvent(_KEY_PRESS, window=window, root=self.root, keycode=code, same_screen=1)
        x.XSendEvent(display, c_ulong(window), 0, c_long(0), byref(event))
        self.flush()

    # Windows and monitors

    def is_owned(self, selection: str) -> bool:
        return bool(self._x.XGetSelectionOwner(self._display, c_ulong(self.atom(selection))))

    def monitors(self) -> list[Rect]:
        monitors = []
        if self._xinerama:
            count = c_int()
            found = self._xinerama.XineramaQueryScreens(self._display, byref(count))
            monitors = [Rect(m.x, m.y, m.width, m.height) for m in found[: count.value]]
            self._x.XFree(found)
        return monitors or [self.rect(self.root)]

    def rect(self, window: int) -> Rect:
        """Return a window's place on the screen, which is empty if it has closed."""
        x, y, width, height, other = c_int(), c_int(), c_uint(), c_uint(), byref(c_ulong())
        sizes = (other, other, other, byref(width), byref(height), other, other)
        self._x.XGetGeometry(self._display, c_ulong(window), *sizes)
        windows = (c_ulong(window), c_ulong(self.root))
        self._x.XTranslateCoordinates(self._display, *windows, 0, 0, byref(x), byref(y), other)
        return Rect(x.value, y.value, width.value, height.value)

    def focus(self) -> int:
        window = c_ulong()
        self._x.XGetInputFocus(self._display, byref(window), byref(c_int()))
        return window.value

    def set_focus(self, window: int) -> None:
        self._x.XSetInputFocus(self._display, c_ulong(window), _REVERT_TO_POINTER_ROOT, c_ulong(0))

    def set_numbers(
        self, window: int, name: str, values: Sequence[int], kind: str = "CARDINAL"
    ) -> None:
        target = map(c_ulong, (window, self.atom(name), self.atom(kind)))
        data = (c_ulong * len(values))(*values)
        self._x.XChangeProperty(self._display, *target, 32, 0, data, len(values))

    # Pictures

    def create_pixmap(self, pixels: bytes, size: tuple[int, int], depth: int) -> int:
        """Upload pixels of four bytes each: blue, green, red, and alpha or padding."""
        x, display = self._x, self._display
        pixmap = c_ulong(x.XCreatePixmap(display, c_ulong(self.root), *size, depth))
        if depth not in self._contexts:
            self._contexts[depth] = c_void_p(x.XCreateGC(display, pixmap, c_ulong(0), None))
            x.XSetGraphicsExposures(display, self._contexts[depth], 0)
        image = c_void_p(x.XCreateImage(display, None, depth, _Z_PIXMAP, 0, pixels, *size, 32, 0))
        x.XPutImage(display, pixmap, self._contexts[depth], image, 0, 0, 0, 0, *size)
        x.XFree(image)  # not XDestroyImage, which would free Python's bytes too
        return pixmap.value

    def free_pixmap(self, pixmap: int) -> None:
        self._x.XFreePixmap(self._display, c_ulong(pixmap))

    def set_background(self, window: int, pixmap: int) -> None:
        """Give the server a pixmap from which it repaints exposed areas by itself."""
        self._x.XSetWindowBackgroundPixmap(self._display, c_ulong(window), c_ulong(pixmap))

    def copy(self, pixmap: int, window: int, depth: int, rect: Rect) -> None:
        """Copy part of a pixmap, which costs far less than repainting from the background."""
        between = (c_ulong(pixmap), c_ulong(window), self._contexts[depth])
        self._x.XCopyArea(self._display, *between, *rect, *rect[:2])

    def create_child(self, parent: int) -> int:
        """Make a window that fills its parent at any size, and passes all input on to it."""
        place = (0, 0, _MAX_SIDE, _MAX_SIDE, 0, c_ulong(0), c_ulong(0))
        child: int = self._x.XCreateSimpleWindow(self._display, c_ulong(parent), *place)
        return child

    def map(self, window: int) -> None:
        self._x.XMapWindow(self._display, c_ulong(window))

    def create_region(self, bits: bytes, size: tuple[int, int]) -> int:
        """Store a shape in the server and return its id, or return 0 without XFixes."""
        if self._fixes is None:
            return 0
        bitmap = self._x.XCreateBitmapFromData(self._display, c_ulong(self.root), bits, *size)
        region: int = self._fixes.XFixesCreateRegionFromBitmap(self._display, c_ulong(bitmap))
        self.free_pixmap(bitmap)
        return region

    def free_region(self, region: int) -> None:
        if self._fixes:
            self._fixes.XFixesDestroyRegion(self._display, c_ulong(region))

    def shape_as_region(self, window: int, kind: int, region: int) -> None:
        if self._fixes:
            place = (kind, 0, 0, c_ulong(region))
            self._fixes.XFixesSetWindowShapeRegion(self._display, c_ulong(window), *place)

    def shape(self, window: int, kind: int, bits: bytes, size: tuple[int, int]) -> None:
        target = c_ulong(window)
        bitmap = self._x.XCreateBitmapFromData(self._display, target, bits, *size)
        self._ext.XShapeCombineMask(self._display, target, kind, 0, 0, c_ulong(bitmap), 0)
        self.free_pixmap(bitmap)
