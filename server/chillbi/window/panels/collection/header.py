"""The collection's header: a tab for each page, and the user's tickets and crumbs."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from chillbi.sprites.palette import ACCENT, CHOSEN, HOVER, MUTED, WELL
from chillbi.window.model.words import Phrase, Words
from chillbi.window.paint.sheet import Sheet
from chillbi.window.panels.collection.inventory import CharacterEntry, Inventory

TAB_WIDTH, GAP, TOP, HEIGHT = 168, 8, 15, 32
MIDDLE = TOP + HEIGHT / 2

FRIENDS = Phrase("Friends", "친구")
STAMPS = Phrase("Stamps", "도장")
TICKETS = Phrase("Tickets, earned as you work", "일하다 보면 모이는 티켓")
CRUMBS = Phrase("Crumbs, from duplicates", "또 만난 친구가 주는 부스러기")


class Tab(NamedTuple):
    key: str
    title: str
    icon: str
    found: list[bool]


def list_tabs(words: Words, inventory: Inventory, entries: list[CharacterEntry]) -> list[Tab]:
    icon = "stamp_full_cast" if inventory.cast_complete else "heart"
    owned = [entry.owned for entry in entries if entry.rarity]
    earned = [day is not None for day in inventory.stamps.values()]
    return [
        Tab("friends", words(FRIENDS), icon, owned),
        Tab("stamps", words(STAMPS), "stamp", earned),
    ]


def draw_tabs(
    sheet: Sheet, tabs: list[Tab], current: str, choose: Callable[[str], None], right: float
) -> None:
    for place, tab in enumerate(tabs):
        x = right + GAP - (len(tabs) - place) * (TAB_WIDTH + GAP)
        box = (x, TOP, TAB_WIDTH, HEIGHT)
        lit = sheet.spot(f"tab:{tab.key}", box, partial(choose, tab.key))
        fill, edge = (CHOSEN, ACCENT) if tab.key == current else (HOVER if lit else WELL, "")
        sheet.box(box, HEIGHT / 2, fill, edge)
        sheet.icon(tab.icon, (x + 22, MIDDLE), 20)
        sheet.text((x + 38, MIDDLE), tab.title, 14, "bold")
        count = f"{sum(tab.found)} / {len(tab.found)}"
        sheet.text((x + TAB_WIDTH - 14, MIDDLE), count, 13, "bold", MUTED, align="right")


def draw_purse(sheet: Sheet, words: Words, tickets: int, inventory: Inventory, left: float) -> None:
    purse = [("ticket", tickets, TICKETS), ("crumb", inventory.crumbs, CRUMBS)]
    for place, (icon, amount, tip) in enumerate(purse):
        x = left + 92 * place
        sheet.spot(f"purse:{icon}", (x, TOP, 86, HEIGHT), None, words(tip))
        sheet.icon(icon, (x + 14, MIDDLE), 26)
        sheet.text((x + 32, MIDDLE), f"{amount:,}", 15, "bold", limit=56)
