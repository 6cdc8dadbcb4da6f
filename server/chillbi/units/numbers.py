"""Numbers as people type them, read exactly; and exact numbers, printed."""

import re
import unicodedata
from decimal import Context, Decimal
from fractions import Fraction

from chillbi.errors import Refusal, quoted

MAX_EXPONENT = 100
_PRINTED = Context(prec=12)

_DIGITS = r"(?:[1-9]\d{0,2}(?:[, _']\d{3})+|\d+)"
_PLAIN = rf"(?:{_DIGITS}(?:\.\d*)?|\.\d+)"
_DECIMAL = re.compile(rf"({_PLAIN})(?:(?:e| ?[x\u00d7*] ?10\^)([+-]?\d+))?")
_FRACTION = re.compile(r"(?:(\d+)[ -]+)?(\d+) ?/ ?(\d+)")
_KOREAN_PART = re.compile(rf" ?(?:({_PLAIN}) ?)?([십백천만억조])| ?({_PLAIN})$")
_KOREAN_STEPS = {"십": 10, "백": 100, "천": 1000, "만": 10**4, "억": 10**8, "조": 10**12}
_LOOK_ALIKES = str.maketrans("\u2212\u2013\u2044\u2019", "--/'")


def read_number(value: float | str) -> Fraction:
    """Return the exact value. A float counts as it is written, so 0.1 is one tenth."""
    text = _tidy(str(value))
    negative = text.startswith(("-", "영하"))
    digits = re.sub(r"^(?:[+-]|영하|영상) ?", "", text)
    for read in (_decimal, _fraction, _korean):
        if (size := read(digits)) is not None:
            _check_size(size)
            return -size if negative else size
    if digits in ("nan", "inf", "infinity", "∞"):
        raise Refusal(f"{quoted(value)} is not a finite number.")
    if re.fullmatch(r"[\d. ]*(,[\d. ]+)+", digits):
        raise Refusal(
            f"{quoted(value)} is ambiguous: a comma may mark decimals or thousands. "
            "Write decimals with a point, as in 1.5 or 1,234.5."
        )
    raise Refusal(
        f"{quoted(value)} is not a number. Send one such as 12, 1,234.5, 1 1/2, 2e6 or 5'11\"."
    )


def _tidy(text: str) -> str:
    # Normalised as they stand, 1½ would read 11/2, and 10² would read 102.
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)
    text = re.sub("[⁺⁻⁰¹²³⁴-⁹]+", r"^\g<0>", text)
    return " ".join(unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES).lower().split())


def _plain(text: str) -> Fraction:
    return Fraction(re.sub("[, _']", "", text))


def _decimal(text: str) -> Fraction | None:
    if not (match := _DECIMAL.fullmatch(text)):
        return None
    # Far out of range either way, and 1e999999999 would take minutes to compute.
    exponent = max(-10 * MAX_EXPONENT, min(int(match[2] or 0), 10 * MAX_EXPONENT))
    return _plain(match[1]) * Fraction(10) ** exponent


def _fraction(text: str) -> Fraction | None:
    if not (match := _FRACTION.fullmatch(text)):
        return None
    if not int(match[3]):
        raise Refusal(f"{quoted(text)} divides by zero, so it is not a finite number.")
    return int(match[1] or 0) + Fraction(int(match[2]), int(match[3]))


def _korean(text: str) -> Fraction | None:
    """Read digits with Korean multipliers, such as 3만 5천 or 1.2억."""
    parts: list[tuple[Fraction, int]] = []  # each amount, and its multiplier
    position = 0
    while match := _KOREAN_PART.match(text, position):
        count, step, position = match[1] or match[3], _KOREAN_STEPS.get(match[2], 1), match.end()
        # 만, 억 and 조 also multiply the 십, 백 and 천 before them.
        small = []
        while step >= 10**4 and parts and parts[-1][1] < 10**4:
            small.append(parts.pop()[0])
        amount = (sum(small) + (_plain(count) if count else Fraction(not small))) * step
        if parts and amount >= parts[-1][1]:  # out of order, as in 1만억: not a sum
            return None
        parts.append((amount, step))
    return Fraction(sum(part[0] for part in parts)) if text and position == len(text) else None


def _check_size(size: Fraction) -> None:
    if size > 10**MAX_EXPONENT:
        raise Refusal(f"The value is too large: the limit is 1e{MAX_EXPONENT}.")
    if 0 < size * 10**MAX_EXPONENT < 1:
        raise Refusal(f"The value is too close to zero: the limit is 1e-{MAX_EXPONENT}.")


def print_number(number: Fraction) -> str:
    """Return a whole number in full, and any other to 12 significant digits."""
    if number.denominator == 1:
        return str(number.numerator)
    rounded = _PRINTED.divide(Decimal(number.numerator), Decimal(number.denominator))
    return format(rounded.normalize(_PRINTED), "f" if -10 < rounded.adjusted() < 12 else "e")


def json_number(number: Fraction) -> int | float:
    exact = number.denominator == 1 and abs(number) <= 2**53  # as far as JavaScript counts
    return int(number) if exact else float(number)
