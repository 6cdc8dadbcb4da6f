"""The dark label that names whatever the pointer rests on."""

from chillbi.sprites.palette import INK, PAPER
from chillbi.window.geometry import Rect
from chillbi.window.kit.panel import Panel
from chillbi.window.model.context import Tip
from chillbi.window.paint.sheet import Sheet

HEIGHT, GAP, MAX_WIDTH = 26, 6, 420


class TooltipPanel(Panel):
    name = "tooltip"
    kind = "tip"
    depth = 2

    @property
    def is_withheld(self) -> bool:
        return False  # only a panel that shows has a tooltip

    def facts(self) -> object:
        return self.model.tip and self.model.tip.text

    def draw(self) -> Sheet:
        text = self._tip.text
        width = min(MAX_WIDTH, self.measure(text, 13, "bold")) + 26
        sheet = self.sheet(width, HEIGHT)
        sheet.box((0, 0, width, HEIGHT), 13 if sheet.rounded else 0, INK, PAPER, 1)
        centre, limit = (width / 2, HEIGHT / 2), width - 20
        sheet.text(centre, text, 13, "bold", PAPER, align="centre", limit=limit, keep_end=True)
        return sheet

    def place(self, width: int, height: int) -> Rect:
        """Return the first place near its spot that covers nothing, else the least."""
        tip, layout, gap = self._tip, self.layout, self.layout.pixels(GAP)
        target, body = tip.target, layout.body
        x, y = target.centre[0] - width // 2, target.centre[1] - height // 2
        near, owner = target.grown(gap), tip.owner.grown(gap)
        is_small = tip.owner.height < layout.pixels(80) or tip.beside
        edge = owner if is_small else near
        upright = [(x, edge.bottom), (x, edge.y - height)]
        sideways = [(edge.right, y), (edge.x - width, y)]
        around = [(x, body.bottom + gap), (x, body.y - gap - height), (body.x - gap - width, y)]
        around += [(x, rect.y - gap - height) for rect in self.model.taken.values()]
        corners = (sideways + upright if tip.beside else upright + sideways) + around

        others = [(r, kind) for kind, r in self.model.taken.items() if is_small or r != tip.owner]
        weights = [(target, 100), (body, 30), *((button, 30) for button in tip.buttons)]
        weights += [(rect, 30 if kind in ("question", "call") else 1) for rect, kind in others]

        def hidden(rect: Rect) -> int:
            return sum(rect.area_over(other) * weight for other, weight in weights)

        return min(
            (Rect(*at, width, height).kept_in(layout.screen.grown(-2)) for at in corners),
            key=hidden,
        )

    @property
    def _tip(self) -> Tip:
        assert self.model.tip is not None
        return self.model.tip
