"""Comparing the release of another Chillbi process with this one."""

import re

from chillbi import __version__


def is_older(version: str) -> bool:
    return _numbers(version) < _numbers(__version__)


def is_newer(version: str) -> bool:
    return _numbers(version) > _numbers(__version__)


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]{1,9}", version)]
