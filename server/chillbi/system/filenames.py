"""Which names a file can have."""

import os
import re

_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)


def is_portable(part: str) -> bool:
    """Whether Windows, too, takes this as the name of an ordinary file."""
    odd = _FORBIDDEN.search(part) or _DEVICE.fullmatch(part) or part.endswith((".", " "))
    return bool(part) and not odd and fits_locale(part)


def fits_locale(part: str) -> bool:
    try:
        return bool(os.fsencode(part))
    except UnicodeEncodeError:
        return False
