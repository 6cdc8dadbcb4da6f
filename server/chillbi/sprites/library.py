"""From a character's id to its pictures."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from chillbi.errors import Refusal
from chillbi.packs import PACK_PREFIX
from chillbi.sprites.builtin import BuiltinSprites
from chillbi.sprites.source import SpriteSource
from chillbi.store import catalog

log = logging.getLogger(__name__)

if TYPE_CHECKING:
    from chillbi.sprites.draw.rig import Rig


def source_for(home: Path, character_id: str | None) -> SpriteSource:
    """Never fails: an unknown or broken character looks like the default one."""
    if character_id is not None and character_id in catalog.characters():
        return BuiltinSprites(character_id)
    default = BuiltinSprites(catalog.DEFAULT_CHARACTER)
    if character_id is not None and character_id.startswith(PACK_PREFIX):
        from chillbi.packs.finding import find
        from chillbi.sprites.packs.sources import FallbackSprites, pack_sprites

        if found := find(home, character_id):
            return FallbackSprites(pack_sprites(home, found), default)
    return default


def rig_for(
    home: Path,
    character_id: str | None,
    px: int,
    toppings: Sequence[str] = (),
    *,
    keepsake: bool = False,
) -> "Rig":
    """What the window animates. Slow, and like `source_for` it never fails."""
    if character_id is not None and character_id in catalog.characters():
        return BuiltinSprites(character_id).rig(px, toppings, keepsake=keepsake)
    if character_id is not None and character_id.startswith(PACK_PREFIX):
        from chillbi.packs.finding import find
        from chillbi.sprites.packs.sources import pack_sprites

        if found := find(home, character_id):
            try:
                rig = pack_sprites(home, found).rig(px, toppings)
                rig.warm_up()  # damaged art fails here, and not in the middle of a motion
                return rig
            except Refusal as refusal:
                log.warning(refusal.reason)
    return BuiltinSprites(catalog.DEFAULT_CHARACTER).rig(px, toppings, keepsake=keepsake)
