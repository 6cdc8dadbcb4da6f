"""Shortening what a session said, and hiding what looks like a secret in it.

Every hook imports this, so a pattern is compiled only for a text that has one of its hints.
"""

import re

from chillbi.rules.sessions.events import Said
from chillbi.rules.speech import one_line

MASK = "•••"
# In bytes. One event's texts must fit a datagram together.
_LINE_BYTES, _TEXT_BYTES, _OPENING_BYTES, _CLOSING_BYTES = 300, 900, 2400, 1200
_COMMAND_BYTES = 3000  # the window looks for destructive parts, which often come last

_NAME_HINTS = ("secret", "pass", "pwd", "token", "key", "credential", "auth", "sig=", "-sig")
_WORD = (
    r"(?:secret(?:_key\w{0,20})?|pass(?:word|wd|phrase)|token|credentials?"
    r"|(?:api|access|private|account|license|signing)[ _-]?key)"
)
# These name a secret in code, and something else in a sentence.
_NAME = (
    rf"(?:{_WORD}|(?<![a-z])(?:auth|pass)|(?-i:_KEY)|(?<=[_;])pwd|(?<=[?&])(?:key|sig)|-signature)"
)
# A variable, a command's output, a switch, the next option and a closing quote are no secrets.
_VALUE = (
    r"""(?!["']?[$<]|[-=•]|(?:true|false|[01])(?!\S)|["'](?!\S))"""
    r"""(?:\\"[^"\n]+"|"[^"\n]+"?|'[^'\n]+'?|[^\s"'`&;|]+)"""
)
_HAS_DIGIT = r"(?=\S{0,80}\d)(?=\S{6})"  # in prose, this tells a value from the next word
_IS_LAST = r"""(?=[^\s"']+(?:["'\n]|$))"""  # and so does this
_WORDS = r"(?: [^\s|;&]+){0,12}?"  # of one command
# Each rule's hints, and a pattern whose first group stays.
_RULES = (
    (("private key",), r"(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----)[\s\S]*?(?=-----END|\Z)"),
    (("@",), r"(://[^\s/:@]*:)(?!\$|\d+/)[^\s]+(?=@)"),
    (("@",), r"(://)[\w-]{20,}(?=@)"),
    (("authorization",), rf"""(authorization["']?: ?["']?(?:[a-z]+ |{_HAS_DIGIT})){_VALUE}"""),
    (("bearer ",), rf"(\bbearer )(?:{_HAS_DIGIT}|(?=\S{{20}})){_VALUE}"),
    (("cookie:",), r"""(cookie: ?)[^\s="']+=[^"'\n]+"""),
    (
        _NAME_HINTS,
        rf"""({_NAME}(?:=|(?:\\?["']\]?)?(?:: ?| = )(?=\\?["']))|--[\w-]{{0,40}}{_NAME} """
        rf"|{_WORD}(?::| =| is) {_HAS_DIGIT}|(?:{_WORD}|key:?) (?={_HAS_DIGIT}[\w-]{{20}}\w*(?!\S))"
        rf"|(?:-key|-token|password): ?{_IS_LAST}|secret_access_key |_authtoken "
        rf"|-(?:store|key)pass |-pass(?:in|out) pass:){_VALUE}",
    ),
    (("with password '", "identified by '"), rf"(with password |identified by ){_VALUE}"),
    (("비밀번호", "암호"), r"((?:비밀번호|암호)[는:]? )(?=[!-~]{0,80}\d)[!-~]{6,}"),
    (("sudo -s", "-stdin"), rf"(\becho ){_VALUE}(?= ?\| ?(?-i:sudo -S|[^|;&]*-stdin))"),
    (("gh secret",), rf"(\bgh secret set{_WORDS} (?:--body|-b) ){_VALUE}"),
    (("curl",), rf"""(\bcurl\b[^|;\n]*?\s(?:-u ?|--user[ =])["']?[^\s:/]+:)(?!//){_VALUE}"""),
    (
        ("mysql", "sshpass", " login ", "redis-cli", "mongo", "sqlcmd"),
        rf"((?-i:\bmysql\w*{_WORDS} -p|\bsshpass -p ?|(?: login|\bmongo\w*){_WORDS} -p "
        rf"|\bredis-cli{_WORDS} -a |\bsqlcmd{_WORDS} -P )){_VALUE}",
    ),
)
_KEY_PREFIXES = (
    r"(?<![a-zA-Z0-9])(?:(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-"
    r"|whsec_|hf_|npm_|pypi-|gsk_|xai-|dop_v1_|shpat_|ya29\.)"
    r"(?=[\w-]*?[a-zA-Z0-9]{12})(?=[\w-]*?(?:\d|[A-Z]{2}))[\w-]+"
    r"|(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]+\.[\w-]*)"
)
_KEY_HINTS = (
    *("sk-", "k_", "gh", "github_pat_", "glpat-", "xox", "xapp-", "whsec_", "hf_", "npm_"),
    *("pypi-", "xai-", "dop_v1_", "shpat_", "ya29.", "AKIA", "ASIA", "AIza", "eyJ"),
)
_CAMEL_CASE = r"[a-z]*(?:[A-Z][a-z]+)+"
_SHORTEST_KEY = 15


def masked(said: Said) -> Said:
    """Return the texts short enough for a datagram, with no secret and no hidden character."""
    return said._replace(
        title=_opening(said.title, _LINE_BYTES),
        prompt=_opening(said.prompt, _TEXT_BYTES),
        subject=_opening(said.subject, _COMMAND_BYTES),
        purpose=_opening(said.purpose, _LINE_BYTES),
        question=_opening(said.question, _TEXT_BYTES),
        reply=_both_ends(said.reply),
        error=_opening(said.error, _TEXT_BYTES),
        files=tuple(mask(one_line(name)) for name in said.files),
    )


def mask(text: str) -> str:
    """Replace each part that looks like a secret. Commit hashes and paths stay."""
    lowered = text.lower()
    for hints, pattern in _RULES:
        if any(hint in lowered for hint in hints):
            text = re.sub(pattern, rf"\1{MASK}", text, flags=re.IGNORECASE)
    long_words = " ".join(word for word in text.split() if len(word) >= _SHORTEST_KEY)
    if any(hint in long_words for hint in _KEY_HINTS):
        text = re.sub(_KEY_PREFIXES, MASK, text)
    return re.sub(r"(?a)[\w+/-]{20,}", _mask_random, text) if long_words else text


def _mask_random(run: re.Match[str]) -> str:
    if _is_random(run[0]):
        return MASK
    return "/".join(MASK if _is_random(part) else part for part in run[0].split("/"))


def _is_random(word: str) -> bool:
    """Return whether letters of both cases and digits alternate more often than in any name."""
    upper, lower, size = sum(map(str.isupper, word)), sum(map(str.islower, word)), len(word)
    is_mixed = size >= 20 and min(upper, lower) >= size / 6
    is_hex = not word.lower().strip("0123456789abcdef")
    if not is_mixed and (size < 32 or is_hex or not word.isalnum()):
        return False
    if sum(map(word.count, "/-_")) >= max(4, size / 7) or re.fullmatch(_CAMEL_CASE, word):
        return False
    return len(re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", word)) >= size / 3


def _opening(text: str, size: int) -> str:
    if not text:
        return ""
    text = text.lstrip()
    # More is masked than is kept, so that a secret at the cut is still recognised.
    kept = text[: 2 * size]
    is_cut = len(kept) < len(text)
    if is_cut and " " in kept[-size:]:
        kept = kept.rpartition(" ")[0]
    data = mask(_printable(kept)).encode(errors="replace")
    return data[:size].decode(errors="ignore") + "…" * (is_cut or len(data) > size)


def _both_ends(text: str) -> str:
    """Keep a long reply's end too, since that is where its question is."""
    size = _OPENING_BYTES + _CLOSING_BYTES
    if len(text) <= size and len(text.encode(errors="replace")) <= size:
        return _opening(text, size)
    kept = text[-3 * size :]
    if len(kept) < len(text):
        kept = "".join(kept.split(maxsplit=1)[-1:])  # its first word may be half of a secret
    closing = mask(_printable(kept)).rpartition("```")[2]
    data = closing.encode(errors="replace")[-_CLOSING_BYTES:]
    opening = _opening(text, _OPENING_BYTES)
    fence = "\n```" * (opening.count("```") % 2)  # or the end would be taken for code
    return f"{opening}{fence}\n\n{data.decode(errors='ignore')}"


def _printable(text: str) -> str:
    return "\n".join(map(one_line, text.splitlines())).strip()
