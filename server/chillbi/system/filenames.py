"""Checking that a file's name is valid on every system."""

import os
import re

_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)


def is_portable(part: str) -> bool:
    """Return whether every system, Windows included, allows this name for an ordinary file."""
    odd = _FORBIDDEN.search(part) or _DEVICE.fullmatch(part) or part.endswith((".", " "))
    return bool(part) and not odd and fits_locale(part)


def fits_locale(part: str) -> bool:
    try:
        return bool(os.fsencode(part))
    except UnicodeEncodeError:
        return False
