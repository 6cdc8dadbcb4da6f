"""Makes `assets/` and `sounds/` from code: `python -m scripts.build`."""
