"""The record of which files `pack add` installed, so that no other is ever deleted."""

import os
from contextlib import suppress
from pathlib import Path

from chillbi import jsontext
from chillbi.jsontext import Json
from chillbi.system import files
from chillbi.system.home import make_private_folder

_FOLDER = "pack-receipts"


def read_receipt(home: Path, name: str) -> Json:
    """Return each installed file's digest by its path in the pack, or {} if none is on record."""
    return files.read_object(_path(home, name))


def has_receipt(home: Path, name: str) -> bool:
    return os.path.isfile(_path(home, name))


def write_receipt(home: Path, name: str, receipt: Json) -> None:
    with suppress(OSError):  # without it, the pack's files are only kept longer
        make_private_folder(home / _FOLDER)
        files.write_atomic(_path(home, name), jsontext.encode(receipt, pretty=True))


def delete_receipt(home: Path, name: str) -> None:
    files.remove(_path(home, name))


def _path(home: Path, name: str) -> Path:
    return home / _FOLDER / f"{name}.json"
