"""The window's memory through 1,000 changes of look: `python -m bench.window_memory`, in `server/`.

Each change is a state with another character and mood, handed to the real window, which makes
that rig and starts to show it. Exits 1 if memory grew. Needs Xvfb.
"""
# mypy: allow-untyped-calls

import argparse
import os
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from chillbi.jsontext import Json
from chillbi.poses import MOODS
from chillbi.store import catalog
from chillbi.window.app import RELEASE_SECONDS
from tests.support import Xvfb, end_detached, shown_state
from tests.window.desktop import Pet

SAMPLES = 10
ALLOWED_GROWTH_MIB = 2  # from the first sample, by when the caches are full


def change_look(pet: Pet, rng: Random) -> None:
    character, mood = rng.choice(list(catalog.characters())), rng.choice(MOODS)
    state: Json = shown_state(pet.ctx) | {"mood": mood, "timing": {"idle_seconds": 0}}
    state["gacha"]["active_character_id"] = character
    pet.describe({"type": "state", "payload": state})
    # Not `pose`, which would wait a second for each new character's arrival to play out.
    pet.wait_for(character=character, held_pose=mood)
    pet.settle()  # its first frame is drawn in a turn of its own


def measure(pet: Pet, display: Xvfb, changes: int) -> list[float]:
    pet.open()
    assert pet.process is not None
    processes = [psutil.Process(pid) for pid in (pet.process.pid, display.process.pid)]
    rng, samples = Random(1), []
    print("changes  window USS  X server USS", flush=True)
    for sample in range(1, SAMPLES + 1):
        for _ in range(changes // SAMPLES):
            change_look(pet, rng)
        time.sleep(RELEASE_SECONDS + 0.5)
        window, server = (process.memory_full_info().uss / 2**20 for process in processes)
        done = sample * (changes // SAMPLES)
        print(f"{done:7} {window:7.1f} MiB {server:9.1f} MiB", flush=True)
        samples.append(window)
    return samples


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--changes", type=int, default=1000)
    changes = parser.parse_args().changes
    with TemporaryDirectory() as folder, Xvfb() as display:
        os.environ.update(CHILLBI_HOME=folder, CHILLBI_WS_PORT="0", DISPLAY=display.name)
        pet = Pet(Path(folder))
        try:
            samples = measure(pet, display, changes)
        finally:
            pet.close()
            end_detached(pet.home)
    growth = samples[-1] - samples[0]
    print(f"Growth: {growth:+.1f} MiB (allowed: {ALLOWED_GROWTH_MIB})")
    return int(growth > ALLOWED_GROWTH_MIB)


if __name__ == "__main__":
    sys.exit(main())
