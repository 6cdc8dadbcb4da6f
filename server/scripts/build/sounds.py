"""The sounds: a few soft notes each, synthesised with the standard library."""

import io
import struct
import wave
from math import cos, exp, pi, sin, tau
from typing import NamedTuple

RATE = 22050
_ATTACK, _RELEASE = 0.006, 0.03  # seconds; a wave that starts or stops at once clicks

# The overtones of an instrument, as (multiple of the pitch, strength).
_Timbre = tuple[tuple[float, float], ...]
_SOFT: _Timbre = ((1, 1), (2, 0.12))
_WOOD: _Timbre = ((1, 1), (4, 0.16))
_BELL: _Timbre = ((1, 1), (2, 0.28), (3, 0.09))


class _Note(NamedTuple):
    start: float
    length: float
    pitch: float  # a MIDI number: 72 is the C above middle C
    timbre: _Timbre = _WOOD
    slide: float = 0  # semitones, over its length
    gain: float = 1


class _Sound(NamedTuple):
    peak: float  # of full scale
    notes: list[_Note]


def _run(
    pitches: list[int], gap: float, ring: float, timbre: _Timbre, at: float = 0
) -> list[_Note]:
    return [_Note(at + i * gap, ring, pitch, timbre) for i, pitch in enumerate(pitches)]


_POP = _Note(0, 0.09, 62, _SOFT, slide=14)  # the capsule opens

SOUNDS = {
    "click": _Sound(0.12, [_Note(0, 0.06, 81, slide=-3)]),
    "poke": _Sound(0.25, [_Note(0, 0.1, 72, _SOFT, -7), _Note(0.07, 0.16, 67, _SOFT, 14)]),
    "slice": _Sound(
        0.25,
        [
            _Note(0, 0.1, 93, _SOFT, -20, 0.4),
            _Note(0.08, 0.12, 55),
            _Note(0.24, 0.18, 67, _SOFT, 12),
        ],
    ),
    "break": _Sound(0.22, _run([79, 76, 72], 0.13, 0.45, _SOFT)),
    "ticket": _Sound(0.22, _run([81, 88], 0.07, 0.32, _BELL)),
    "attention": _Sound(
        0.32, _run([81, 86], 0.11, 0.3, _BELL) + _run([81, 86], 0.11, 0.4, _BELL, 0.34)
    ),
    "done": _Sound(0.26, _run([72, 76, 79, 84], 0.08, 0.42, _WOOD)),
    "failed": _Sound(0.24, [_Note(0, 0.26, 67, _SOFT), _Note(0.18, 0.42, 63, _SOFT, -1.5)]),
    "refuse": _Sound(0.2, _run([60, 60], 0.11, 0.11, _WOOD)),
    "land": _Sound(0.16, [_Note(0, 0.11, 57, _SOFT, -8), _Note(0.1, 0.08, 62, _SOFT, -4, 0.4)]),
    "stamp": _Sound(0.24, [_Note(0, 0.1, 52, slide=-5), *_run([84, 91], 0.06, 0.3, _BELL, 0.13)]),
    "friendship": _Sound(
        0.24, _run([72, 76, 81], 0.12, 0.4, _SOFT) + _run([79, 84], 0.015, 0.7, _BELL, 0.42)
    ),
    "complete": _Sound(
        0.32,
        [
            *_run([72, 72, 72], 0.1, 0.14, _WOOD),
            *_run([77, 81, 79, 83], 0.12, 0.3, _BELL, 0.3),
            *_run([72, 79, 84, 88], 0.012, 0.62, _BELL, 0.82),
        ],
    ),
    "pull_2": _Sound(0.24, [_POP, *_run([72, 79], 0.1, 0.35, _WOOD, 0.1)]),
    "pull_3": _Sound(0.26, [_POP, *_run([72, 76, 79, 84], 0.09, 0.45, _BELL, 0.1)]),
    "pull_4": _Sound(0.28, [_POP, *_run([72, 76, 79, 83, 86, 91], 0.08, 0.6, _BELL, 0.1)]),
    "pull_5": _Sound(
        0.32,
        [
            _POP,
            *_run([67, 72, 74, 76, 79, 81, 84], 0.065, 0.35, _BELL, 0.1),
            *_run([72, 79, 84, 88], 0.012, 0.85, _BELL, 0.6),
            *_run([91, 96, 100], 0.09, 0.3, _SOFT, 0.85),
        ],
    ),
}


def _samples(note: _Note) -> list[float]:
    count = round(note.length * RATE)
    out, phase = [], 0.0
    for i in range(count):
        done = i / count
        phase += tau * 440 * 2 ** ((note.pitch + note.slide * done - 69) / 12) / RATE
        ramp = min(1, i / RATE / _ATTACK, (count - 1 - i) / RATE / _RELEASE)
        # Higher overtones die away sooner, as on a real bar or bell.
        tone = sum(s * sin(n * phase) * exp(-done * (3 + n)) for n, s in note.timbre)
        out.append(note.gain * tone * (1 - cos(pi * ramp)) / 2)
    return out


def wav(name: str) -> bytes:
    peak, notes = SOUNDS[name]
    mix = [0.0] * (round(max(note.start + note.length for note in notes) * RATE) + 2)
    for note in notes:
        for i, sample in enumerate(_samples(note), round(note.start * RATE)):
            mix[i] += sample
    gain = peak * 32767 / max(map(abs, mix))
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(struct.pack(f"={len(mix)}h", *(round(s * gain) for s in mix)))
    return buffer.getvalue()
