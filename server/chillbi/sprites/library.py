"""From a character's id to its pictures."""

from pathlib import Path

from chillbi import catalog
from chillbi.packs import PACK_PREFIX
from chillbi.sprites.builtin import BuiltinSprites
from chillbi.sprites.source import SpriteSource


def source_for(home: Path, character_id: str | None) -> SpriteSource:
    """Never fails: an unknown or broken character looks like the default one."""
    if character_id is not None and character_id in catalog.characters():
        return BuiltinSprites(character_id)
    default = BuiltinSprites(catalog.DEFAULT_CHARACTER)
    if character_id is not None and character_id.startswith(PACK_PREFIX):
        from chillbi.packs.finding import find
        from chillbi.sprites.packs.sources import Understudied, pack_sprites

        if found := find(home, character_id):
            return Understudied(pack_sprites(home, found), default)
    return default
