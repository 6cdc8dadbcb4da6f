"""Finds a character's portrait and rig by its id. An unknown or broken one looks like the default.

The window's first frame is a portrait, so the drawing code and the packs are imported on first use.
"""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from chillbi.errors import Refusal
from chillbi.packs import PACK_PREFIX
from chillbi.sprites import stock
from chillbi.store import catalog

if TYPE_CHECKING:
    from chillbi.packs.finding import Found
    from chillbi.sprites.draw.rig import Rig

log = logging.getLogger(__name__)


def portrait_for(home: Path, character_id: str | None, px: int) -> Image.Image:
    """Return the calm look with no toppings. It is read from a file, so this is quick."""
    if found := _find_pack(home, character_id):
        from chillbi.sprites.packs.cells import load_portrait

        try:
            return load_portrait(home, found, px)
        except Refusal as refusal:
            log.warning(refusal.reason)
    return stock.portrait(_built_in_id(character_id), px)


def rig_for(
    home: Path,
    character_id: str | None,
    px: int,
    toppings: Sequence[str] = (),
    *,
    keepsake: bool = False,
) -> "Rig":
    """Make the rig that draws the character. This is slow; afterwards the rig reads no file."""
    if found := _find_pack(home, character_id):
        from chillbi.sprites.packs.rigs import pack_rig

        try:
            return pack_rig(home, found, px, toppings)
        except Refusal as refusal:
            log.warning(refusal.reason)
    from chillbi.sprites.cast import built_in_rig

    return built_in_rig(_built_in_id(character_id), px, toppings, keepsake=keepsake)


def _find_pack(home: Path, character_id: str | None) -> "Found | None":
    if not character_id or not character_id.startswith(PACK_PREFIX):
        return None
    from chillbi.packs.finding import find

    return find(home, character_id)


def _built_in_id(character_id: str | None) -> str:
    is_known = character_id in catalog.characters()
    return character_id if character_id and is_known else catalog.DEFAULT_CHARACTER
