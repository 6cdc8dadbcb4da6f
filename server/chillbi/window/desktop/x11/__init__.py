"""Implements the desktop on X11, and on Wayland through XWayland."""
