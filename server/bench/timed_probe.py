"""The tests' probe, whose answer also has the longest callback since the one before."""

import runpy
import time
from unittest.mock import patch

from chillbi.jsontext import Json
from chillbi.window.app import App
from chillbi.window.desktop.loop import TkLoop
from chillbi.window.desktop.protocol import Action

_run_guarded, _describe = TkLoop.run_guarded, App.describe
_cpu_seconds = [0.0]


def run_guarded(loop: TkLoop, action: Action) -> None:
    began = time.thread_time()
    _run_guarded(loop, action)
    _cpu_seconds[0] = max(_cpu_seconds[0], time.thread_time() - began)


def describe(app: App) -> Json:
    longest, _cpu_seconds[0] = _cpu_seconds[0], 0
    return _describe(app) | {"longest_ms": longest * 1000}


if __name__ == "__main__":
    timing = patch.object(TkLoop, "run_guarded", run_guarded)
    with timing, patch.object(App, "describe", describe):
        runpy.run_module("tests.window.probe", run_name="__main__")
