"""Sends Objective-C messages. On other systems they go to GNUstep, which the tests use."""

import ctypes
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_bool, c_char_p, c_double, c_long, c_void_p
from ctypes.util import find_library
from functools import cache
from typing import Any

IS_APPLE = sys.platform == "darwin"
_C_TYPES: dict[type, Any] = {bool: c_bool, int: c_long, float: c_double, bytes: c_char_p}


class Id(c_void_p):
    """Points to an object, class or selector. ctypes would turn a plain `c_void_p` into an int."""


class NSRect(ctypes.Structure):
    """Its unit is the point, and y runs upwards from the bottom of the main screen."""

    _fields_ = tuple((name, c_double) for name in ("x", "y", "width", "height"))


class NSPoint(ctypes.Structure):
    _fields_ = (("x", c_double), ("y", c_double))


class NSSize(ctypes.Structure):
    _fields_ = (("width", c_double), ("height", c_double))


@cache
def runtime() -> ctypes.CDLL:
    if IS_APPLE:
        objc = ctypes.CDLL("/usr/lib/libobjc.A.dylib")
        ctypes.CDLL("/System/Library/Frameworks/AppKit.framework/AppKit")
    else:
        names = find_library("objc"), find_library("gnustep-gui")
        if not all(names):
            raise OSError("AppKit is not installed.")
        objc, _ = (ctypes.CDLL(name, ctypes.RTLD_GLOBAL) for name in names)
        objc.objc_msg_lookup.restype = c_void_p
    objc.objc_getClass.restype = objc.sel_registerName.restype = Id
    objc.class_getMethodImplementation.restype = Id
    return objc


def class_named(name: str) -> Id:
    found: Id = runtime().objc_getClass(name.encode())
    return found


@cache
def selector(name: str) -> Id:
    found: Id = runtime().sel_registerName(name.encode())
    return found


def send(receiver: Id | str, name: str, *arguments: Any, returns: Any = Id) -> Any:
    """Send to an object or a named class. bool, int and float go as BOOL, NSInteger, CGFloat."""
    target = class_named(receiver) if isinstance(receiver, str) else receiver
    if not target:
        raise OSError(f"AppKit gave no object for {name}")
    if not IS_APPLE:
        address = runtime().objc_msg_lookup(target, selector(name))
    elif returns is NSRect and platform.machine() == "x86_64":
        address = ctypes.cast(runtime().objc_msgSend_stret, c_void_p).value
    else:
        address = ctypes.cast(runtime().objc_msgSend, c_void_p).value
    # Each call has its exact prototype: on Arm, variadic arguments are passed differently.
    kinds = (_C_TYPES.get(type(argument), type(argument)) for argument in arguments)
    return ctypes.CFUNCTYPE(returns, Id, Id, *kinds)(address)(target, selector(name), *arguments)


def responds(receiver: Id, name: str) -> bool:
    """Return whether the receiver knows a message. Sending an unknown one ends the process."""
    return bool(send(receiver, "respondsToSelector:", selector(name), returns=c_bool))


def items(array: Id) -> list[Id]:
    count = send(array, "count", returns=c_long)
    return [send(array, "objectAtIndex:", index) for index in range(count)]


def text(string: Id) -> str:
    data = send(string, "UTF8String", returns=c_char_p) if string else None
    return (data or b"").decode(errors="replace")


@contextmanager
def pool() -> Iterator[None]:
    """Free what is autoreleased in the block. Make no Tk call there: Tk drains its own pools."""
    own = send(send("NSAutoreleasePool", "alloc"), "init")
    try:
        yield
    finally:
        send(own, "release", returns=None)


def keep_tk_from_activating() -> None:
    """Stop Tk from activating the program, and so taking the keyboard, for each new window.

    Tk's application class gets an `activateIgnoringOtherApps:` that does nothing. A click in a
    window still activates the program, since the system does that itself.
    """
    if application := class_named("TKApplication"):
        nothing = runtime().class_getMethodImplementation(application, selector("self"))
        activate = selector("activateIgnoringOtherApps:")
        runtime().class_addMethod(application, activate, nothing, b"v@:c")


def activate(application: Id) -> None:
    """Activate the program with NSApplication's method, which `keep_tk_from_activating` hides."""
    name = selector("activateIgnoringOtherApps:")
    method = runtime().class_getMethodImplementation(class_named("NSApplication"), name)
    ctypes.CFUNCTYPE(None, Id, Id, c_bool)(method.value)(application, name, True)
