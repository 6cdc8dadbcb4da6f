"""The bearer token, from the environment or from a file in Chillbi's home."""

import os
import re
import secrets
from pathlib import Path

from chillbi.errors import Refusal
from chillbi.system import files
from chillbi.system.lock import FileLock

TOKEN_VARIABLE = "CHILLBI_HTTP_TOKEN"
TOKEN_FILE = "http-token"


def given_token() -> str:
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    return token and _checked(token, TOKEN_VARIABLE)


def stored_token(home: Path) -> str:
    """Return the token in Chillbi's home, which is made on first use."""
    path = home / TOKEN_FILE
    with FileLock(home / "http-token.lock"):
        token = (files.read_bytes(path) or b"").decode("utf-8-sig", errors="replace").strip()
        if not token:
            token = secrets.token_urlsafe(32)
            files.write_atomic(path, f"{token}\n".encode())
    return _checked(token, str(path))


def _checked(token: str, source: str) -> str:
    if not re.fullmatch("[!-~]+", token):
        raise Refusal(f"The token in {source} must be printable ASCII with no spaces.")
    return token
