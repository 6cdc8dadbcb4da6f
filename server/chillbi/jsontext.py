"""Strict JSON for every message and stored file: NaN and infinity are neither read nor written."""

import json
import math
from typing import Any

Json = dict[str, Any]


def decode(data: bytes | str) -> Any:
    """Parse JSON. Bytes may be in any UTF, with or without a BOM. Every fault is a ValueError."""
    try:
        return json.loads(data, parse_float=_finite, parse_constant=_finite)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def encode(value: object, *, pretty: bool = False) -> bytes:
    """Return the value as JSON in UTF-8."""
    style: Json = {"indent": 2} if pretty else {"separators": (",", ":")}
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, **style)
    # Half a surrogate pair has no UTF-8 form, and its backslash escape is valid JSON.
    return text.encode(errors="backslashreplace")


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text[:20]} is not a finite number")
    return number
