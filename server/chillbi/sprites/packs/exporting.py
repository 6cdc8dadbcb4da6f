"""Writing any character as a Codex pack."""

import shutil
from math import cos, sin, tau
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from chillbi.errors import Refusal, quoted
from chillbi.packs.finding import find
from chillbi.packs.ids import plain_name
from chillbi.packs.manifest import SHEETS, SpriteSheet
from chillbi.packs.sheets import ROWS, VERSION_1, VERSION_2, Grid
from chillbi.packs.staging import copy_files, copy_pack, pack_files, write_manifest
from chillbi.poses import GAZES
from chillbi.sprites.cast import built_in_rig
from chillbi.sprites.draw.rig import Rig
from chillbi.sprites.packs.rigs import pack_rig
from chillbi.store import catalog
from chillbi.system import files

_POSES = {
    "idle": "calm",
    "running-right": "walking_right",
    "running-left": "walking_left",
    "waving": "happy",
    "jumping": "done",
    "failed": "failed",
    "waiting": "needs_you",
    "running": "working",
    "review": "thinking",
}


def export(home: Path, character_id: str, folder: Path, *, gaze: bool = False) -> None:
    """Write the pack into a new or empty folder.

    A sheet is copied as it is. Any other character is drawn as version 1 unless `gaze` is set,
    since Codex's terminal takes no other.
    """
    if any(folder.iterdir()) if folder.is_dir() else folder.is_symlink() or folder.exists():
        raise Refusal(f"{folder} is in use. Name a new or empty folder, for this pack alone.")
    with TemporaryDirectory(prefix="chillbi-") as scratch:
        _write(home, character_id, Path(scratch), VERSION_2 if gaze else VERSION_1)
        folder.mkdir(parents=True, exist_ok=True)
        # Drafted beside their place, so that a full disk leaves no half of a pack.
        with TemporaryDirectory(prefix=".", dir=folder) as drafts:
            copy_files(Path(scratch), Path(drafts))
            for draft in Path(drafts).iterdir():
                files.replace(draft, folder / draft.name)


def _write(home: Path, character_id: str, folder: Path, grid: Grid) -> None:
    rig: Rig
    if character := catalog.characters().get(character_id):
        rig = built_in_rig(character_id, grid.width)
        handle, name, description = character_id, character["name_en"], character["about_en"]
    elif (found := find(home, character_id)) is None:
        raise Refusal(
            f"There is no character {quoted(character_id)}. Choose from "
            f"{', '.join(catalog.characters())}, or from `chillbi pack list`."
        )
    elif isinstance(found.pack.art, SpriteSheet):
        if grid.gazes and not found.pack.art.grid.gazes:
            raise Refusal(f"{character_id}'s sheet has no gaze directions. Leave out --gaze.")
        return copy_pack(found.pack, folder)
    else:
        for source, place in pack_files(found.pack).items():
            if source not in found.pack.images:  # its licence and credits
                shutil.copyfile(source, folder / place)
        rig = pack_rig(home, found, grid.width)
        handle, name, description = found.pack.handle, found.pack.name, found.pack.description
    _draw_sheet(rig, grid).save(folder / SHEETS[0], lossless=True, exact=True)
    manifest = {"id": plain_name(handle), "displayName": name, "description": description}
    version = 2 if grid.gazes else 1
    rest = {"spriteVersionNumber": version, "spritesheetPath": SHEETS[0], "ownSigns": True}
    write_manifest(folder, manifest | rest)


def _draw_sheet(rig: Rig, grid: Grid) -> Image.Image:
    cells = {}
    for direction, cell in enumerate(grid.gazes):
        angle = tau * direction / GAZES
        cells[cell] = rig.gazing(rig.pose("calm").still, sin(angle), -cos(angle))
    for row, (name, times) in enumerate(ROWS.items()):
        # A row has a set length and pace, so the pose's distinct looks are spread over it.
        clip = rig.clip(_POSES[name])
        looks = list(dict.fromkeys(frame.look for frame in (*clip.intro, *clip.loop)))
        for column in range(len(times)):
            cells[row * grid.columns + column] = looks[column * len(looks) // len(times)]
    sheet = Image.new("RGBA", grid.size)
    for cell, look in cells.items():
        image = rig.draw(look)
        left, _, _, bottom = grid.box(cell)
        # Compositing leaves no colour under clear pixels, which galleries check for.
        sheet.alpha_composite(image, (left, bottom - image.height))
    return sheet
