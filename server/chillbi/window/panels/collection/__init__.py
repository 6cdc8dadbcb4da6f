"""The collection, and the wardrobe beside it."""

from chillbi.window.panels.collection.grid import CollectionPanel

__all__ = ["CollectionPanel"]
