"""Decodes, caches, animates and exports the art of packs."""
