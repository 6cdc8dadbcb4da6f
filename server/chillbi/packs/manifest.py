"""Reading a pack's folder: its manifest, and the header of its sheet."""

from pathlib import Path
from typing import NamedTuple

from chillbi import jsontext
from chillbi.errors import Refusal, quoted
from chillbi.jsontext import Json
from chillbi.packs.fields import fields_of, text, whole_number
from chillbi.packs.paths import folded, locate
from chillbi.packs.sheets import Animations, Grid, find_grid, read_animations
from chillbi.store.headers import check_pixel_count, image_size, refuse_lfs_pointer

MANIFESTS = ("pet.json", "avatar.json")
SHEETS = ("spritesheet.webp", "spritesheet.png", "spritesheet.gif")
MAX_MANIFEST_BYTES = 1_000_000
MAX_NAME = 60


class SpriteSheet(NamedTuple):
    path: Path
    grid: Grid
    animations: Animations
    own_signs: bool  # its rows show signs such as a tick already, so Chillbi adds none


Pictures = dict[str, Path]  # by pose; `calm` is always there


class Pack(NamedTuple):
    folder: Path
    manifest: Path | None
    handle: str  # the manifest's own id, which may be in any script
    name: str
    description: str
    art: SpriteSheet | Pictures
    notes: tuple[str, ...]  # on faults that do not stop it from working

    @property
    def images(self) -> list[Path]:
        return [self.art.path] if isinstance(self.art, SpriteSheet) else list(self.art.values())

    @property
    def kind(self) -> str:
        if not isinstance(self.art, SpriteSheet):
            return "picture"
        return "sheet-v2" if self.art.grid.gazes else "sheet-v1"


def marks_a_pack(path: Path) -> bool:
    """Return whether a file of this name makes its folder a pack, valid or broken."""
    return folded(path.name) in MANIFESTS + SHEETS


def read_pack(folder: Path) -> Pack:
    """Read the pack without decoding an image, or raise a Refusal that names what is wrong."""
    try:
        manifest = _first(folder, MANIFESTS)
        fields = fields_of(read_manifest(manifest))
        notes: list[str] = []
        art: SpriteSheet | Pictures
        if isinstance(pictures := fields.get("pictures"), dict) and "calm" in pictures:
            art = {pose: _picture(folder, path) for pose, path in pictures.items()}
        else:
            art = _sheet(folder, fields, notes)
    except OSError as error:
        name = Path(error.filename or folder).name
        raise Refusal(f"{quoted(name)} cannot be read: {error.strerror or error}.") from None
    name = text(fields.get("displayname")) or text(fields.get("name"))
    handle = text(fields.get("id")) or name or text(folder.name)
    description = text(fields.get("description"))
    return Pack(folder, manifest, handle, (name or handle)[:MAX_NAME], description, art, (*notes,))


def read_manifest(path: Path | None) -> Json:
    """Return the manifest's fields, or {} if the pack has no manifest."""
    if path is None:
        return {}
    if path.stat().st_size > MAX_MANIFEST_BYTES:
        raise Refusal(f"{path.name} is over {MAX_MANIFEST_BYTES // 10**6} MB: it is no manifest.")
    refuse_lfs_pointer(data := path.read_bytes(), path.name)
    try:
        stated = jsontext.decode(data)
    except ValueError as error:
        raise Refusal(f"{path.name} is not valid JSON: {error}.") from None
    if not isinstance(stated, dict):
        raise Refusal(f'{path.name} must hold one JSON object, such as {{"displayName": "Cat"}}.')
    return stated


def _sheet(folder: Path, fields: Json, notes: list[str]) -> SpriteSheet:
    named = fields.get("spritesheetpath", "")
    if not isinstance(named, str):
        raise Refusal(f"`spritesheetPath` must be a file's name, not {quoted(named)}.")
    named = named.strip() or SHEETS[0]
    # Galleries convert a sheet and leave its manifest as it was.
    path = _first(folder, (named, *SHEETS) if named.lower() in SHEETS else (named,))
    if path is None:
        raise Refusal(f"The sheet {quoted(named)} is missing from the pack.")
    with path.open("rb") as file:
        size = image_size(file, quoted(path.name))
    if size is None:
        raise Refusal(f"{quoted(path.name)} is not a WebP, PNG or GIF image.")
    check_pixel_count(quoted(path.name), size)
    grid = find_grid(path.name, size, fields.get("frame"))
    version = 2 if grid.gazes else 1
    if (stated := whole_number(fields.get("spriteversionnumber"))) not in (None, version):
        notes.append(f"The manifest says version {stated}, but the sheet is version {version}.")
    animations, animation_notes = read_animations(fields.get("animations"), grid)
    notes += animation_notes
    return SpriteSheet(path, grid, animations, fields.get("ownsigns") is True)


def _picture(folder: Path, named: object) -> Path:
    if isinstance(named, str) and (path := locate(folder, named)):
        return path
    raise Refusal(f"The picture {quoted(named)} is missing from the pack.")


def _first(folder: Path, names: tuple[str, ...]) -> Path | None:
    return next((path for name in names if (path := locate(folder, name))), None)
