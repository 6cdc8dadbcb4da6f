"""Implements the desktop on macOS through ctypes, since PyObjC crashes with some builds of Tk."""
