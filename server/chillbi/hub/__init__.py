"""The hub that broadcasts to windows, and the ways to reach and launch it."""
