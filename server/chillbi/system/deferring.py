"""Keeping out of memory the modules that a library imports, and that we never make it use."""

import sys
from functools import partial
from importlib import import_module
from types import ModuleType


def defer_imports(*names: str) -> None:
    """Each is loaded when an attribute of it is first used, not when it is imported.

    Only for a process that is all ours. `importlib.util.LazyLoader` would not do: an `import`
    statement makes it load.
    """
    for name in names:
        if name not in sys.modules:
            placeholder = sys.modules[name] = ModuleType(name)
            vars(placeholder)["__getattr__"] = partial(_attribute, placeholder)
            package, _, child = name.rpartition(".")
            if package:
                setattr(import_module(package), child, placeholder)


def defer_patterns() -> None:
    """`defer_imports("re")`, for a process that has not yet imported `typing`.

    Before Python 3.13, `typing` imports `re` only to define its deprecated `Pattern` and `Match`.
    Here those two are aliases of `object`.
    """
    if "re" in sys.modules:
        return
    defer_imports("re")
    names = vars(sys.modules["re"])
    names.update(Pattern=object, Match=object)
    import_module("typing")
    del names["Pattern"], names["Match"]


def _attribute(placeholder: ModuleType, attribute: str) -> object:
    name = placeholder.__name__
    if sys.modules.get(name) is placeholder:
        sys.modules.pop(name, None)
    return getattr(import_module(name), attribute)
