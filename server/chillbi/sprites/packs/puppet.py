"""One still image, put through the built-in cast's motions and given its props."""

from collections.abc import Sequence

from PIL import Image, ImageFilter, ImageStat

from chillbi.sprites.draw.look import Look, Wearer
from chillbi.sprites.draw.materials import Material
from chillbi.sprites.draw.pen import Patch, Pen
from chillbi.sprites.draw.placement import placement
from chillbi.sprites.draw.poses import TIMELINES, Pose
from chillbi.sprites.draw.toppings import dress
from chillbi.sprites.edges import hard_alpha
from chillbi.sprites.packs.cells import scaled
from chillbi.sprites.palette import INK
from chillbi.sprites.source import Frame

_SUPERSAMPLE = 2
_CORE = [0] * 240 + [255] * 16
# Nobody knows where the face is, so what would be held up to it is held at these spots instead.
_GRIPS = {"coffee_mission": (76, 66), "urgent_call": (60, 55), "leave_work": (50, 60)}
_UNDER_THE_QUILT = 200  # a snore needs a nose


class Puppet:
    def __init__(self, cell: Image.Image, pose: str, px: int, toppings: Sequence[str] = ()) -> None:
        if pose not in TIMELINES:
            raise ValueError(f"There is no pose {pose!r}.")
        self._pose, self._px = pose, px
        # Only a rice cake is cut in two. Somebody's own cat just jumps for joy.
        self.timeline: Pose = TIMELINES["joyful" if pose == "sliced" else pose]
        pen = self._pen()
        pen.image = scaled(cell.convert("RGBa"), pen.image.width)
        alpha = pen.image.getchannel(3)
        solid = hard_alpha(pen.image)
        box = solid.getbbox() or (0, 0, *alpha.size)
        # `placement` measures opaque pixels, of which a ghost or a hairline has none.
        self._shadow = self._pen()
        self._shadow.image.paste((0, 0, 0, 255), mask=solid)
        self._shadow.dots([(50, 80)], 2, INK)
        left, top, right, bottom = (edge / pen.unit for edge in box)
        middle, tall = (left + right) / 2, bottom - top
        if toppings:
            # Kept off the rim, so that the picture's own outline shows.
            core = alpha.filter(ImageFilter.BoxBlur(pen.unit)).point(_CORE)
            dress(pen, Patch(core.crop(box), box[0], box[1]), middle, top + tall * 0.36, toppings)
        self._body = pen.image
        self._at = Wearer(middle, top + tall * 0.5, (right - left) * 0.3, _skin(cell), 0)

    def still(self) -> Image.Image:
        return self.draw(self.timeline.still)

    def clip(self) -> list[Frame]:
        steps = [(_without_face(look), ms) for look, ms in self.timeline.steps]
        if self._pose == "speaking":  # with no mouth to move, it bobs
            steps = [(Look(squash=1 + i % 2 * 0.03), ms) for i, (_, ms) in enumerate(steps)]
        images = {look: self.draw(look) for look in {look for look, _ in steps}}
        return joined([Frame(images[look], ms) for look, ms in steps])

    def draw(self, look: Look) -> Image.Image:
        pen = self._pen()
        pen.image = self._body.copy()
        where = placement(self._shadow, look)
        where.apply(pen)
        x, y = where.of((self._at.x, self._at.y))
        self._add_props(pen, look, self._at._replace(x=x, y=y))
        return pen.finish()

    def props(self) -> list[Image.Image]:
        """The pose's props alone, on each of their beats."""
        looks = {look.beat: look for look, _ in self.timeline.steps}
        pens = {beat: self._pen() for beat in sorted(looks)}
        for beat, pen in pens.items():
            self._add_props(pen, looks[beat], self._at)
        return [pen.finish() for pen in pens.values()]

    def _add_props(self, pen: Pen, look: Look, at: Wearer) -> None:
        at = at._replace(beat=look.beat)
        if look.held and (grip := _GRIPS.get(self._pose)):
            look.held(pen, at._replace(x=grip[0], y=grip[1], spread=14))
        if look.scene:
            look.scene(pen, at._replace(y=_UNDER_THE_QUILT) if self._pose == "asleep" else at)

    def _pen(self) -> Pen:
        return Pen(self._px, _SUPERSAMPLE)


def joined(frames: list[Frame]) -> list[Frame]:
    """Neighbours that look alike become one frame, since each change costs the window CPU."""
    out: list[Frame] = []
    for frame in frames:
        if out and out[-1].image is frame.image:
            out[-1] = Frame(frame.image, out[-1].ms + frame.ms)
        else:
            out.append(frame)
    return out


def _without_face(look: Look) -> Look:
    kept = ("squash", "lean", "hop", "inset", "held", "scene")
    beat = look.beat if look.held or look.scene else 0
    return Look(beat=beat, **{name: getattr(look, name) for name in kept})


def _skin(cell: Image.Image) -> Material:
    """For the paws that hold a prop: the body's middling colour."""
    colour = ImageStat.Stat(cell.convert("RGB"), cell.getchannel("A")).median

    def toward(target: int, share: float) -> str:
        return "#" + "".join(f"{round(c + (target - c) * share):02X}" for c in colour)

    return Material(toward(255, 0.4), toward(255, 0.1), toward(0, 0.15))
