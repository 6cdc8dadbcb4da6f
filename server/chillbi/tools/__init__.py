"""The default toolsets, `pet` and `breaks`. Each module holds decorated functions."""
