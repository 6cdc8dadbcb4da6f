"""A minimal publish and subscribe signal."""

import logging
from collections.abc import Callable
from typing import Generic, ParamSpec

log = logging.getLogger(__name__)


P = ParamSpec("P")


class Signal(Generic[P]):
    """Calling a signal calls each listener in turn. One that raises does not stop the others."""

    def __init__(self) -> None:
        self._listeners: list[Callable[P, object]] = []

    def listen(self, listener: Callable[P, object]) -> None:
        self._listeners.append(listener)

    def __call__(self, *arguments: P.args, **named: P.kwargs) -> None:
        for listener in self._listeners:
            try:
                listener(*arguments, **named)
            except Exception:
                log.exception("A listener failed.")
