"""Makes `assets/` and `sounds/` from code: `python -m chillbi.build`."""
