"""Plays the WAV files with whichever player the system has, and is silent without one."""

import io
import logging
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import wave
from array import array
from contextlib import suppress

from chillbi.attention import do_not_disturb
from chillbi.resources import SOUNDS

log = logging.getLogger(__name__)

PLAYERS = ("afplay",) if sys.platform == "darwin" else ("paplay", "pw-play", "aplay")


def installed_players() -> list[str]:
    return ["winsound"] if sys.platform == "win32" else list(filter(shutil.which, PLAYERS))


class Sounds:
    def __init__(self) -> None:
        self._waiting: queue.Queue[tuple[str, int]] = queue.Queue(maxsize=3)
        threading.Thread(target=self._work, daemon=True).start()

    def play(self, name: str, volume: int) -> None:
        if name.isidentifier():  # it comes from the hub, and becomes part of a path
            with suppress(queue.Full):
                self._waiting.put_nowait((name, volume))

    def _work(self) -> None:
        while True:
            name, volume = self._waiting.get()
            try:
                can_play = installed_players() and (SOUNDS / f"{name}.wav").is_file()
                if can_play and not do_not_disturb.is_on():
                    _play(_at_volume(name, volume))
            except Exception:
                log.exception("A sound could not be played.")


def _at_volume(name: str, volume: int) -> bytes:
    """Return the sound with its samples scaled, since `aplay` and `winsound` have no volume."""
    scaled = io.BytesIO()
    with wave.open(str(SOUNDS / f"{name}.wav")) as source, wave.open(scaled, "wb") as target:
        samples = array("h", source.readframes(source.getnframes()))
        target.setparams(source.getparams())
        target.writeframes(array("h", (sample * volume // 100 for sample in samples)).tobytes())
    return scaled.getvalue()


def _play(sound: bytes) -> None:
    if sys.platform == "win32":
        import winsound

        with suppress(RuntimeError):  # no sound device
            winsound.PlaySound(sound, winsound.SND_MEMORY | winsound.SND_NODEFAULT)
        return
    with tempfile.NamedTemporaryFile(prefix="chillbi-", suffix=".wav") as file:
        file.write(sound)
        file.flush()
        for player in installed_players():  # a player fails if its sound server is not running
            with suppress(OSError, subprocess.SubprocessError):
                subprocess.run([player, file.name], capture_output=True, timeout=5, check=True)
                return
