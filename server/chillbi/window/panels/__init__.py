"""One module or package for each panel. `find_panels` discovers them, and none imports another."""

import pkgutil
from importlib import import_module

from chillbi.window.kit.panel import Panel


def find_panels() -> list[type[Panel]]:
    """Return each `Panel` with a `name` that a module of this package defines or exports."""
    found: dict[str, type[Panel]] = {}
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        for value in vars(import_module(module.name)).values():
            is_panel = isinstance(value, type) and issubclass(value, Panel)
            if is_panel and "name" in vars(value) and found.setdefault(value.name, value) != value:
                raise ValueError(f"Two panels are named {value.name}.")
    return list(found.values())
