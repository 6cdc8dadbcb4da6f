"""Open the pet on this machine's own desktop, as a user would, and keep what it looked like.

`python -m tests.desktops.screenshot FOLDER`. It fails unless the pet changes the screen.
"""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import ImageChops, ImageGrab

from chillbi.store.preferences import PREFERENCES
from tests.support import end_detached, run_cli, wait_until

FEET = (400, 500)  # away from clocks and trays, which change by themselves
AROUND_THE_PET = (100, 100, 1000, 1000)  # also at two pixels to a point
LEAST_PIXELS = 5000


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    home = Path(tempfile.mkdtemp())
    os.environ["CHILLBI_HOME"] = str(home)
    (home / PREFERENCES).write_text(json.dumps({"position": FEET}), encoding="utf-8")
    before = ImageGrab.grab().convert("RGB")

    def has_appeared():
        difference = ImageChops.difference(before, ImageGrab.grab().convert("RGB"))
        return sum(difference.crop(AROUND_THE_PET).convert("L").histogram()[16:]) > LEAST_PIXELS

    try:
        opened = run_cli("open")
        assert opened.returncode == 0, opened
        wait_until(has_appeared, "the pet's pixels")
        run_cli("say", "Hello! 안녕!")
        (folder / "doctor.txt").write_text(run_cli("doctor").stdout, encoding="utf-8")
    finally:
        ImageGrab.grab().save(folder / "pet.png")
        end_detached(home)
        for kept in (*home.glob("*.log"), *home.glob("appkit.json")):
            shutil.copy(kept, folder)
        shutil.rmtree(home, ignore_errors=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
