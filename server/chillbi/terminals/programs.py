"""Runs a short command, and treats every failure as an empty answer."""

import json
import subprocess
from typing import Any

PATIENCE_SECONDS = 3


def output_of(*command: str) -> str:
    """Return the command's output, which is empty if it is missing, fails or hangs."""
    return (_run(command) or b"").decode(errors="replace")


def succeeds(*command: str) -> bool:
    return _run(command) is not None


def _run(command: tuple[str, ...]) -> bytes | None:
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE_SECONDS
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return None if done.returncode else done.stdout


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)  # a window's title may hold control characters
    except ValueError:
        return None
