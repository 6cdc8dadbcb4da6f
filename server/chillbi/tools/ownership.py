"""Which character the pet wears."""

from typing import NamedTuple

from chillbi import catalog
from chillbi.rules.gacha import Collection
from chillbi.tools.context import Context


class Active(NamedTuple):
    id: str | None  # None until there is one
    name_en: str
    name_ko: str
    nickname: str | None
    level: int


def active_character(ctx: Context, collection: Collection) -> Active:
    active = collection["active_character_id"]
    owned = collection["inventory"].get(active or "")
    # An imported id that this version does not know is kept, and looks like the default.
    look = catalog.characters().get(active or "") or catalog.characters()[catalog.DEFAULT_CHARACTER]
    nickname, level = (owned["nickname"], owned["count"]) if owned else (None, 0)
    return Active(active, look["name_en"], look["name_ko"], nickname, level)
