"""The reveal of a pull, of ten, or of a character bought with crumbs."""

from chillbi.window.panels.reveal.panel import RevealPanel

__all__ = ["RevealPanel"]
