"""Copies a user's folder, zip or image into a scratch folder, as a clean pack."""

import os
import posixpath
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from chillbi import jsontext
from chillbi.errors import Refusal, quoted
from chillbi.jsontext import Json
from chillbi.packs.fields import key_of, text
from chillbi.packs.manifest import (
    MANIFESTS,
    Pack,
    SpriteSheet,
    marks_a_pack,
    read_manifest,
    read_pack,
)
from chillbi.packs.paths import folded, is_clutter, locate, path_parts
from chillbi.packs.sheets import standard_grid
from chillbi.poses import POSES
from chillbi.store.headers import image_size
from chillbi.store.zips import open_zip
from chillbi.system.filenames import is_portable

_IMAGES = (".png", ".webp", ".gif", ".jpg", ".jpeg", ".bmp")
_CREDITS = re.compile(r"licen[cs]e|copying|notice|credits|readme|attribution", re.IGNORECASE)
_DEPTH = 4  # how many levels of folders are searched for a pack
MAX_BYTES = 100_000_000
MAX_ENTRIES = 5000


@contextmanager
def staged(path: Path) -> Iterator[Pack]:
    """Yield the pack as it would be installed, and delete it afterwards."""
    with TemporaryDirectory(prefix="chillbi-") as scratch:
        source, notes = Path(os.path.abspath(path)), []
        if source.is_file() and _is_zip(source):
            folder = Path(scratch, "zip", source.name.split(".")[0].strip() or "pet")
            source, notes = folder, _unzip(source, folder)
        copy_pack(_open(source), Path(scratch, "pack"))
        pack = read_pack(Path(scratch, "pack"))
        yield pack._replace(notes=(*notes, *pack.notes))


def copy_pack(pack: Pack, folder: Path) -> None:
    """Write the manifest, the art and its credits, and nothing else that lay beside them."""
    places = pack_files(pack)
    ours: Json = {"id": pack.handle, "displayName": pack.name}
    if isinstance(pack.art, SpriteSheet):
        ours["spritesheetPath"] = places[pack.art.path]
    else:
        ours["pictures"] = {pose: places[image] for pose, image in pack.art.items()}
    keys = set(map(key_of, ours))
    theirs = {k: v for k, v in read_manifest(pack.manifest).items() if key_of(k) not in keys}
    for source, place in places.items():
        if source.stat().st_size > MAX_BYTES:
            raise Refusal(f"{quoted(source.name)} is over {MAX_BYTES // 10**6} MB.")
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / place)
    write_manifest(folder, ours | theirs)


def copy_files(source: Path, target: Path) -> None:
    """Copy a tree and stop at the first error, which `shutil.copytree` does not."""
    for file in filter(Path.is_file, source.rglob("*")):
        copy = target / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def pack_files(pack: Pack) -> dict[Path, str]:
    """Return the images and credit files, each with its path inside the pack."""
    # A lone image lies among the user's other files, whose licences are not its own.
    beside = pack.folder.iterdir() if pack.manifest else ()
    names = [path.name for path in beside if _CREDITS.match(path.name)]
    credited = [path for name in names if (path := locate(pack.folder, name))]
    return {path: path.relative_to(pack.folder).as_posix() for path in (*pack.images, *credited)}


def write_manifest(folder: Path, fields: Json) -> None:
    (folder / MANIFESTS[0]).write_bytes(jsontext.encode(fields, pretty=True) + b"\n")


def _open(path: Path) -> Pack:
    if path.is_dir():
        return _open_folder(path)
    if not path.is_file():
        raise Refusal(f"There is no folder, zip or image at {path}.")
    if marks_a_pack(path):
        return read_pack(path.parent)
    return _open_image(path.resolve())


def _open_folder(folder: Path) -> Pack:
    """Return the one pack in a folder or its subfolders, or else a pack of its one picture."""
    level, pictures = [folder], list[Path]()
    for _ in range(_DEPTH):
        listed = {place: _listing(place) for place in level[:MAX_ENTRIES]}
        packs = [place for place, paths in listed.items() if any(map(marks_a_pack, paths))]
        if len(packs) == 1:
            return read_pack(packs[0])
        if packs:
            names = ", ".join(quoted(place.name) for place in packs[:5])
            raise Refusal(f"It holds {len(packs)} packs ({names}). Add one folder at a time.")
        pictures += [picture for paths in listed.values() for picture in _main_pictures(paths)]
        inside = (path for paths in listed.values() for path in paths)
        level = [path for path in inside if path.is_dir() and not path.is_symlink()]
    if len(pictures) == 1 and (picture := locate(pictures[0].parent, pictures[0].name)):
        return _open_image(picture)
    raise Refusal(
        f"{quoted(folder.name)} holds no pet.json and no spritesheet.webp. "
        "To make a pet of a picture, name the picture itself."
    )


def _open_image(path: Path) -> Pack:
    name = text(path.stem)
    with path.open("rb") as file:
        size = image_size(file, quoted(path.name))
    # ChatGPT exports a pet as a bare sheet, and no picture has such a size by chance.
    if size and (grid := standard_grid(size)) and grid.width % 96 == 0:
        return Pack(path.parent, None, name, name, "", SpriteSheet(path, grid, {}, False), ())
    pictures = {"calm": path}
    for other in _listing(path.parent):
        pose = _pose_of(other, path)
        if pose and (picture := locate(path.parent, other.name)):
            pictures.setdefault(pose, picture)
    return Pack(path.parent, None, name, name, "", pictures, ())


def _pose_of(path: Path, main: Path) -> str | None:
    """Return the pose in a picture's name: `happy` for `cat_happy.png` beside `cat.png`."""
    stem, start = folded(path.stem).replace("-", "_"), folded(main.stem).replace("-", "_") + "_"
    pose = stem.removeprefix(start)
    return pose if _is_image(path) and stem.startswith(start) and pose in POSES else None


def _main_pictures(paths: list[Path]) -> list[Path]:
    """Return up to two images that are not a pose of the image with the shortest name."""
    images = sorted(filter(_is_image, paths), key=lambda image: len(image.stem))
    return [image for image in images if not _pose_of(image, images[0])][:2]


def _is_image(path: Path) -> bool:
    return path.suffix.lower() in _IMAGES


def _listing(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.iterdir()) if not is_clutter(path.name)]


def _is_zip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == b"PK"


def _unzip(path: Path, folder: Path) -> list[str]:
    """Write the zip's regular files into a new folder, and return notes on it."""
    name = quoted(path.name)
    folder.mkdir(parents=True)
    try:
        with open_zip(path, name) as archive:
            archive.require_readable(archive.members, MAX_BYTES, MAX_ENTRIES)
            for member in archive.members:
                steps = path_parts(member.path)
                if member.is_link:
                    _require_inside(steps, archive.read(member)[:4096].decode(errors="replace"))
                elif steps and not member.is_folder and all(map(_is_wanted, steps)):
                    target = folder.joinpath(*steps)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    with target.open("wb") as file:
                        file.writelines(archive.chunks(member))
            return archive.notes
    except OSError as error:
        raise Refusal(f"{name} cannot be unpacked: {error.strerror or error}.") from None
    except UnicodeEncodeError:
        raise Refusal(f"{name} has a name that this locale lacks. Set PYTHONUTF8=1.") from None


def _is_wanted(step: str) -> bool:
    """Reject hidden files, and on Windows names such as `what?.txt` and `COM1`."""
    return not is_clutter(step) and (sys.platform != "win32" or is_portable(step))


def _require_inside(link: list[str], target: str) -> None:
    if posixpath.normpath(posixpath.join(*link[:-1], target)).startswith(("/", "..")):
        raise Refusal(f"{quoted('/'.join(link))} is a link that leaves the pack.")
