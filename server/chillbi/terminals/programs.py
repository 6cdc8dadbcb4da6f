"""Runs a short command, and treats every failure as an empty answer."""

import json
import os
import subprocess
import time
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

PATIENCE_SECONDS = 3

T = TypeVar("T")


def run(
    *command: str, variables: Mapping[str, str] | None = None, seconds: float = PATIENCE_SECONDS
) -> str | None:
    """Return the command's output, or None if it is missing, fails or hangs."""
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=seconds,
            env={**os.environ, **(variables or {})},
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return None if done.returncode else done.stdout.decode(errors="replace")


def output_of(*command: str) -> str:
    return run(*command) or ""


def succeeds(*command: str) -> bool:
    return run(*command) is not None


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)  # a window's title may hold control characters
    except ValueError:
        return None


def poll(question: Callable[[], T], seconds: float) -> T:
    """Ask until the answer is true or the time is up, and return the last answer."""
    deadline = time.monotonic() + seconds
    while True:
        is_last = time.monotonic() >= deadline  # on a busy machine, one asking may take it all
        if (answer := question()) or is_last:
            return answer
        time.sleep(0.05)
