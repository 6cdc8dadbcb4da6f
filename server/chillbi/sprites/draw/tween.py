"""The looks between two looks."""

from chillbi.sprites.draw.limbs import tip_offset
from chillbi.sprites.draw.look import Item, Look

# The step to which each number is rounded: under a pixel's worth at the usual size.
_STEPS = {
    "blink": 0.5,
    "squash": 0.005,
    "lean": 0.5,
    "roll": 1.5,
    "twirl": 3,
    "hop": 0.25,
    "shift": 0.25,
    "sway": 2,
    "droop": 2,
    "step": 0.125,
    "inset": 0.5,
}
_NUMBERS = [(Look._fields.index(name), step) for name, step in _STEPS.items()]


def lerp(a: float, b: float, t: float) -> float:
    return a + (b - a) * t


def snap(value: float, step: float) -> float:
    return round(value / step) * step


def tween(a: Look, b: Look, t: float) -> Look:
    """Return the look `t` of the way from `a` to `b`. An ease may take `t` past 1.

    What cannot glide, such as the kind of eyes, is taken from `b`.
    """
    if t == 1 or a == b:
        return b
    fields: list[object] = list(b)
    for index, _ in _NUMBERS:
        fields[index] = lerp(a[index], b[index], t)  # type: ignore[arg-type]
    left, right = (tip_offset(a.arms[i], b.arms[i], side) for i, side in enumerate((-1, 1)))
    lx, ly, rx, ry = (
        lerp(start + gap, end, t)
        for start, gap, end in zip(a.reach, (*left, *right), b.reach, strict=True)
    )
    return Look._make(fields)._replace(
        glance=(lerp(a.glance[0], b.glance[0], t), lerp(a.glance[1], b.glance[1], t)),
        reach=(lx, ly, rx, ry),
        items=_tween_items(a.items, b.items, t),
    )


def _tween_items(before: tuple[Item, ...], after: tuple[Item, ...], t: float) -> tuple[Item, ...]:
    if before == after:
        return after
    leaving = {(item.draw, item.tag): item for item in before}
    items = []
    for item in after:
        old = leaving.pop((item.draw, item.tag), None) or item._replace(size=0)
        x, y, turn, size, alpha = (lerp(u, v, t) for u, v in zip(old[1:6], item[1:6], strict=True))
        items.append(item._replace(x=x, y=y, turn=turn, size=size, alpha=alpha))
    left = max(0, 1 - 1.6 * t)  # quicker than the newcomers, or they would overlap
    return (*(item._replace(size=item.size * left) for item in leaving.values()), *items)


def rounded(look: Look) -> Look:
    """Round a look's numbers, so that looks which would be drawn alike share one picture."""
    fields: list[object] = list(look._replace(roll=_wrap(look.roll), twirl=_wrap(look.twirl)))
    for index, step in _NUMBERS:
        fields[index] = snap(fields[index], step)  # type: ignore[arg-type]
    lx, ly, rx, ry = (snap(value, 0.5) for value in look.reach)
    return Look._make(fields)._replace(
        glance=(snap(look.glance[0], 0.5), snap(look.glance[1], 0.5)),
        reach=(lx, ly, rx, ry),
        items=tuple(_rounded(it) for it in look.items if it.size > 0.1 and it.alpha > 0.05),
    )


def _rounded(item: Item) -> Item:
    return item._replace(
        x=snap(item.x, 0.25),
        y=snap(item.y, 0.25),
        turn=snap(item.turn, 1),
        size=snap(item.size, 0.02),
        alpha=min(1, snap(item.alpha, 0.1)),
    )


def _wrap(degrees: float) -> float:
    return (degrees + 180) % 360 - 180
