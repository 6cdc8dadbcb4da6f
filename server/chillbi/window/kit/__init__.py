"""The base classes and the drawing helpers that panels share."""
