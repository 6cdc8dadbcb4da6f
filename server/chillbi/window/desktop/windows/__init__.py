"""Implements the desktop on Windows."""
