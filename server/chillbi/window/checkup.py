"""What `chillbi doctor` checks for the window. None of it needs a display."""

import sys
from collections.abc import Iterator
from pathlib import Path

from chillbi.checkup import Finding
from chillbi.window.desktop.macos import verdict
from chillbi.window.paint import fonts
from chillbi.window.sounds import PLAYERS, installed_players


def check(home: Path) -> Iterator[Finding]:
    latin, korean = (fonts.face_for(letter, "regular") for letter in "a떡")
    emoji = fonts.emoji_font("🍡")
    fix = _install("fontconfig fonts-noto-core", "fontconfig google-noto-sans-fonts")
    yield _font("font", latin and latin.path, "text is in a plain built-in font", fix)
    fix = _install("fonts-noto-cjk", "google-noto-sans-cjk-fonts")
    yield _font("Korean font", korean and korean.path, "Korean shows as boxes", fix)
    fix = _install("fonts-noto-color-emoji", "google-noto-color-emoji-fonts")
    yield _font("emoji font", str(emoji.path) if emoji else None, "emoji show as boxes", fix)
    if players := installed_players():
        yield Finding("sound", "ok", players[0])
    else:
        detail = f"the pet is silent without one of {', '.join(PLAYERS)}"
        yield Finding("sound", "warning", detail, _install("pulseaudio-utils", "pulseaudio-utils"))
    if sys.platform == "darwin":
        yield appkit_finding(home)


def appkit_finding(home: Path) -> Finding:
    """Report whether the pet can float on macOS, and if not, why."""
    known = verdict.remembered(home)
    if known is None:
        return Finding("floating", "ok", "AppKit is tried when the pet next opens")
    if known.works:
        return Finding("floating", "ok", "AppKit passed its trial, so the pet can float")
    detail = f"the pet stands on a card, because AppKit is not used: {known.reason}"
    fix = f"To try AppKit again, delete {home / verdict.VERDICT} and open the pet again."
    return Finding("floating", "warning", detail, fix)


def _font(subject: str, path: str | None, loss: str, fix: str) -> Finding:
    if path:
        return Finding(subject, "ok", Path(path).name)
    return Finding(subject, "warning", f"none found, so {loss}", fix)


def _install(debian: str, fedora: str) -> str:
    if sys.platform == "win32":
        return "Add the fonts in Settings, under Optional features (Korean Supplemental Fonts)."
    if sys.platform == "darwin":
        return "Restore the standard fonts in Font Book."
    return f"`sudo apt install {debian}` or `sudo dnf install {fedora}`"
