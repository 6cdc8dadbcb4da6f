"""Draws characters, both built-in ones and packs. `library` is the way in."""
