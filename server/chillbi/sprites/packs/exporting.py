"""Writing any character as a Codex pack."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from chillbi.errors import Refusal, quoted
from chillbi.packs.finding import find
from chillbi.packs.ids import plain_name
from chillbi.packs.manifest import SHEETS, SpriteSheet
from chillbi.packs.sheets import ROWS, VERSION_1, VERSION_2, Grid
from chillbi.packs.staging import copy_files, copy_pack, write_manifest
from chillbi.sprites.builtin import BuiltinSprites
from chillbi.sprites.packs.sources import pack_sprites
from chillbi.sprites.source import SpriteSource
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
    """Fill a new or empty folder. Version 1 unless `gaze`: Codex's terminal takes no other."""
    if os.path.lexists(folder) and (not folder.is_dir() or os.listdir(folder)):
        raise Refusal(f"{folder} is in use. Name a new or empty folder, for this pack alone.")
    with TemporaryDirectory(prefix="chillbi-") as scratch:
        _write(home, character_id, Path(scratch), VERSION_2 if gaze else VERSION_1)
        folder.mkdir(parents=True, exist_ok=True)
        # Drafted beside their place, so that a full disk leaves no half of a pack.
        with TemporaryDirectory(prefix=".", dir=folder) as drafts:
            copy_files(Path(scratch), Path(drafts))
            for name in os.listdir(drafts):
                files.replace(Path(drafts, name), folder / name)


def _write(home: Path, character_id: str, folder: Path, grid: Grid) -> None:
    source: SpriteSource
    if character := catalog.characters().get(character_id):
        source = BuiltinSprites(character_id)
        handle, name, description = character_id, character["name_en"], character["about_en"]
    elif (found := find(home, character_id)) is None:
        raise Refusal(
            f"There is no character {quoted(character_id)}. Choose from "
            f"{', '.join(catalog.characters())}, or from `chillbi pack list`."
        )
    elif isinstance(found.pack.art, SpriteSheet):
        return copy_pack(found.pack, folder)
    else:
        source = pack_sprites(home, found)
        handle, name, description = found.pack.handle, found.pack.name, found.pack.description
    _draw_sheet(source, grid).save(folder / SHEETS[0], lossless=True, exact=True)
    manifest = {"id": plain_name(handle), "displayName": name, "description": description}
    version = 2 if grid.gazes else 1
    rest = {"spriteVersionNumber": version, "spritesheetPath": SHEETS[0], "ownSigns": True}
    write_manifest(folder, manifest | rest)


def _draw_sheet(source: SpriteSource, grid: Grid) -> Image.Image:
    cells = {cell: source.gaze(way, grid.width) for way, cell in enumerate(grid.gazes)}
    for row, (name, times) in enumerate(ROWS.items()):
        # A row has a set length and pace, so the pose's distinct looks are spread over it.
        clip = source.clip(_POSES[name], grid.width)
        looks = list({id(frame.image): frame.image for frame in clip}.values())
        for column in range(len(times)):
            cells[row * grid.columns + column] = looks[column * len(looks) // len(times)]
    sheet = Image.new("RGBA", grid.size)
    for cell, image in cells.items():
        left, _, _, bottom = grid.box(cell)
        # Compositing leaves no colour under clear pixels, which galleries check for.
        sheet.alpha_composite(image, (left, bottom - image.height))
    return sheet
