"""Draws panels with Pillow, since a Tk without Xft shows Korean text as boxes."""
