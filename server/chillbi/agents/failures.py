"""Telling why a turn failed from a client's error code and message."""

import re
import time

from chillbi.rules.sessions.activity import Reason
from chillbi.rules.sessions.events import Event, Failure, Said

# The first that matches decides. Words are compared without their case, spaces and punctuation.
_SIGNS = (
    (
        Reason.CONTEXT,
        "promptistoolong contextwindow contextlength contextoverflow maximumcontext "
        "inputistoolong inputtokencount",
    ),
    (Reason.BILLING, "billingerror creditbalance insufficientquota insufficientbalance spendlimit"),
    (Reason.RATE_LIMIT, "ratelimit usagelimit toomanyrequests resourceexhausted quota hityour"),
    (
        Reason.AUTH,
        "authentication unauthorized unauthenticated autherror oauth invalidapikey apikeynotvalid "
        "incorrectapikey notloggedin",
    ),
    (
        Reason.NETWORK,
        "connectionerror connectionfailed connectionrefused unabletoconnect cannotconnect "
        "fetchfailed econnrefused econnreset enotfound etimedout timedout streamdisconnected "
        "networkerror errorsendingrequest",
    ),
    (Reason.SERVER, "servererror overloaded serviceunavailable badgateway highdemand"),
)
_STATUSES = {
    "401": Reason.AUTH,
    "402": Reason.BILLING,
    "403": Reason.AUTH,
    "429": Reason.RATE_LIMIT,
}
_UNIT_SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1}


def read_failure(message: str, code: str = "", at: float | None = None) -> Failure | None:
    """Classify an error that happened at this time, by default now. Return None if it is empty."""
    if not (whole := f"{code[:200]} {message[:2000]}".strip()):
        return None
    letters = "".join(filter(str.isalpha, whole.lower()))
    found = (reason for reason, signs in _SIGNS if any(sign in letters for sign in signs.split()))
    reason = next(found, None) or _reason_of_status(whole)
    seconds = _delay(whole) if reason == Reason.RATE_LIMIT else 0
    return Failure(reason, (at or time.time()) + seconds if seconds else None)


def with_failure(event: Event, message: str, code: str = "") -> Event:
    said = (event.said or Said())._replace(error=message)
    return event._replace(failure=read_failure(message, code), said=said)


def _reason_of_status(text: str) -> Reason:
    found = re.search(r"(?i)(?:^|(?:status|code|error|http)\W{1,3})([45]\d\d)\b", text)
    if found and found[1].startswith("5"):
        return Reason.SERVER
    return _STATUSES.get(found[1], Reason.OTHER) if found else Reason.OTHER


def _delay(text: str) -> float:
    """Return the seconds in words such as "try again in 2 minutes" or "reset after 1h5m"."""
    amount = r"(\d{1,6}(?:\.\d+)?) ?(d|h|m(?!s|illi|onth)|s)[a-z]*,? ?"
    found = re.search(rf"(?:again|retry|resets?) (?:in|after) (?:{amount})+", text.lower())
    parts = re.findall(amount, found[0]) if found else []
    return sum(float(number) * _UNIT_SECONDS[unit] for number, unit in parts)
