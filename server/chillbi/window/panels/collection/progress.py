"""The wardrobe's gauge: friendship with a character, or the crumbs saved for a missing one."""

from chillbi.rules.game.friendship import LEVELS
from chillbi.sprites.palette import ACCENT, GOLD, MUTED, PAPER
from chillbi.store import catalog
from chillbi.window.model.words import Phrase, Words
from chillbi.window.paint.sheet import Point, Sheet
from chillbi.window.panels.collection.roster import Entry

FRIENDSHIP = Phrase("Friendship", "우정")
NEXT = {  # by the level that it has
    1: Phrase("Next: a new trick", "다음: 새로운 재주"),
    2: Phrase("Next: new things to say", "다음: 새로운 이야기"),
    3: Phrase("Next: a show of affection", "다음: 애정 표현"),
    4: Phrase("Next: a keepsake to wear", "다음: 우정의 증표"),
}
KEEPSAKE = Phrase("Keepsake: {name}", "우정의 증표: {name}")
GROWS = Phrase("It grows with days together.", "함께한 날만큼 자라요.")
CRUMBS = Phrase("Crumbs", "부스러기")
CRUMBS_HINT = Phrase("Every duplicate leaves crumbs.", "또 만난 친구가 부스러기를 줘요.")


def draw_friendship(sheet: Sheet, words: Words, entry: Entry, corner: Point, width: float) -> None:
    (x, y), friend = corner, entry.friendship
    sheet.text(corner, words(FRIENDSHIP), 14, "bold")
    for heart in range(len(LEVELS)):
        centre = (x + width - 9 - 19 * (len(LEVELS) - 1 - heart), y)
        sheet.icon("heart" if heart < friend.level else "heart_off", centre, 18)
    share = 1.0
    if friend.next_level_at:
        share = (friend.points - friend.level_at) / (friend.next_level_at - friend.level_at)
    elif friend.level < len(LEVELS):  # they have not spent a day together yet
        share = 0
    keepsake = catalog.keepsake_name(entry.id, words.language)
    if keepsake is None:  # a pack has nothing to unlock
        note = words(GROWS)
    else:
        note = words(NEXT.get(friend.level, KEEPSAKE), name=keepsake)
    _draw_gauge(sheet, corner, width, share, ACCENT, note)


def draw_savings(
    sheet: Sheet, words: Words, crumbs: int, price: int, corner: Point, width: float
) -> None:
    x, y = corner
    sheet.text(corner, words(CRUMBS), 14, "bold")
    figures = sheet.text((x + width, y), f"{crumbs} / {price}", 13, "bold", MUTED, align="right")
    sheet.icon("crumb", (x + width - figures - 13, y), 18)
    _draw_gauge(sheet, corner, width, crumbs / price, GOLD, words(CRUMBS_HINT))


def _draw_gauge(
    sheet: Sheet, corner: Point, width: float, share: float, colour: str, note: str
) -> None:
    x, y = corner
    sheet.box((x, y + 16, width, 10), 5, PAPER)
    if share > 0:
        sheet.box((x, y + 16, max(10, width * min(1, share)), 10), 5, colour)
    sheet.text((x, y + 40), note, 12, colour=MUTED, limit=width)
