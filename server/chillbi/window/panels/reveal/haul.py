"""What one reveal shows: the characters of one or more `pull` messages, or of an `exchange`."""

from typing import NamedTuple

from chillbi.rules.game.gacha import MAX_PULLS, STARTER
from chillbi.wire.messages import Exchanged, Pulled


class Prize(NamedTuple):
    id: str
    rarity: int
    level: int
    crumbs: int

    @property
    def is_new(self) -> bool:
        return self.level == 1 and self.id != STARTER


class Haul(NamedTuple):
    best: Prize
    names: tuple[str, str]  # the best one's, in English and Korean
    prizes: tuple[Prize, ...]  # ten at most
    total: int
    crumbs: int

    def joined(self, later: "Haul") -> "Haul":
        """Combine two hauls. With over ten prizes, keep only the best one of each character."""
        prizes = self.prizes + later.prizes
        if self.total + later.total > MAX_PULLS:
            by_character = {prize.id: prize for prize in sorted(prizes, key=_merit)}
            prizes = tuple(sorted(by_character.values(), key=_merit, reverse=True)[:MAX_PULLS])
        lead = max(self, later, key=lambda haul: _merit(haul.best))
        total, crumbs = self.total + later.total, self.crumbs + later.crumbs
        return Haul(lead.best, lead.names, prizes, total, crumbs)


def read_haul(message: Pulled | Exchanged) -> Haul:
    drawn = message.drawn
    if isinstance(message, Pulled):
        prizes = tuple(Prize(p.id, p.rarity, p.owned_count, p.crumbs) for p in message.pulls)
    else:
        prizes = (Prize(drawn.id, drawn.rarity, 1, 0),)
    best = max((prize for prize in prizes if prize.id == drawn.id), key=_merit)
    names = drawn.name_en, drawn.name_ko
    return Haul(best, names, prizes, len(prizes), sum(prize.crumbs for prize in prizes))


def _merit(prize: Prize) -> tuple[int, bool, int]:
    return prize.rarity, prize.is_new, prize.level
