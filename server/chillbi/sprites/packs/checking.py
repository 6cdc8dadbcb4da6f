"""Checks a pack by decoding all of it, and describes it for its maker."""

from chillbi.errors import quoted
from chillbi.packs.manifest import Pack, SpriteSheet
from chillbi.packs.sheets import VERSION_1
from chillbi.poses import POSES
from chillbi.sprites.packs.cutter import cut


def check(pack: Pack) -> list[str]:
    """Return notes on a pack that works, or raise a Refusal for one that does not."""
    cells, notes = cut(pack), list(pack.notes)
    if isinstance(pack.art, SpriteSheet):
        for name, steps in pack.art.animations.items():
            blank = sum(str(step.cell) not in cells for step in steps)
            if blank == len(steps):
                notes.append(f"`{name}` has no frames, so `idle` plays in its place.")
            elif blank:
                notes.append(f"`{name}` has {blank} of its {len(steps)} frames empty.")
        if pack.art.grid.width != VERSION_1.width:
            notes.append("Codex itself takes only sheets that are 1536 pixels wide.")
    else:
        notes += [f"There is no pose {quoted(pose)}." for pose in pack.art if pose not in cells]
    return notes


def describe(pack: Pack) -> str:
    if not isinstance(pack.art, SpriteSheet):
        return f"a picture for {', '.join(pose for pose in POSES if pose in pack.art)}"
    columns, rows, width, height = grid = pack.art.grid
    shape = f"a sheet of {columns}x{rows} cells, each {width}x{height}"
    return f"{shape}, that looks toward the pointer" if grid.gazes else shape
