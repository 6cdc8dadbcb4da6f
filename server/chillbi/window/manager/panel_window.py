"""Shows one panel on a surface, and passes that surface's input to the panel."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import NamedTuple

from chillbi.jsontext import Json
from chillbi.window.desktop.protocol import (
    Action,
    Desktop,
    Input,
    Role,
    ScreenPoint,
    Surface,
    TextField,
    Texture,
)
from chillbi.window.geometry import Rect
from chillbi.window.kit.panel import Panel
from chillbi.window.manager import navigation
from chillbi.window.model.context import Tip
from chillbi.window.model.layout import Layout, PanelKind
from chillbi.window.model.model import Model
from chillbi.window.model.settings import ALWAYS_ON_TOP
from chillbi.window.paint.shadow import with_shadow
from chillbi.window.paint.sheet import Spot

WHEEL_PAUSE = 0.2  # seconds of rest that end one turn of the wheel
ROLES: dict[PanelKind, Role] = {
    "dialog": "dialog",
    "menu": "menu",
    "question": "menu",  # it can be given the keyboard, which a click alone does not do
    "tip": "tooltip",
}


class _Picture(NamedTuple):
    shows: object  # all that it was drawn from
    texture: Texture
    size: tuple[int, int]
    spots: dict[str, Spot]
    texts: list[str]


class PanelWindow:
    def __init__(
        self, desktop: Desktop, model: Model, panel: Panel, on_escape: Callable[[Panel], object]
    ) -> None:
        self._desktop, self._model, self.panel = desktop, model, panel
        self._on_escape = on_escape
        self._chosen_by_keys = False  # the keys, not the pointer, chose `panel.hovered`
        self._margin = 0  # the shadow makes the surface this much larger than `rect`
        self.surface: Surface | None = None  # None while the panel is not shown
        self.rect = Rect(0, 0, 0, 0)
        self._pictures: list[_Picture] = []  # the last is on screen
        self._pressed: str | None = None
        self._grip: ScreenPoint | None = None
        self._wheel_at = -inf

    @property
    def tip(self) -> Tip | None:
        spot = self._spots.get(self.panel.hovered or "")
        if spot is None or not spot.tip:
            return None
        return Tip(spot.tip, self._on_screen(spot), self.rect, self.panel.tips_beside)

    @property
    def buttons(self) -> list[Rect]:
        return [self._on_screen(spot) for spot in self._spots.values() if spot.is_button]

    @property
    def _spots(self) -> dict[str, Spot]:
        return self._pictures[-1].spots if self._pictures else {}

    @property
    def _has_ring(self) -> bool:
        return self._chosen_by_keys and (self.panel.has_keyboard or self.panel.wants_keyboard)

    def update(self, layout: Layout) -> bool:
        """Open, redraw, move or close the surface as needed. Return True if it was opened."""
        panel, model = self.panel, self._model
        panel.layout = layout
        is_suppressed = (
            model.pet_is_hidden or panel.is_withheld or model.taken.keys() & panel.gives_way_to
        )
        facts = None if is_suppressed else panel.facts()
        if facts is None or panel.wants_new_surface:
            self.close()
        if facts is None:
            return False
        is_new = self.surface is None
        if panel.wants_chosen:
            panel.hovered, panel.wants_chosen, self._chosen_by_keys = panel.wants_chosen, None, True
        showing = (
            facts,
            panel.hovered,
            self._has_ring,
            model.words.language,
            layout.scale,
            layout.screen,
            layout.dark,
        )
        if self.surface and (picture := self._find_picture(showing)):
            self.rect = panel.place(*self.rect[2:])
            corner = self.rect.grown(self._margin)[:2]
            if picture is self._pictures[-1]:
                self.surface.move(corner)
            else:
                self._pictures.reverse()
                self.surface.show(picture.texture, corner)
        else:
            self._draw(showing)
        panel.shown()
        return is_new

    def take_keyboard(self) -> None:
        if self.surface:
            self.surface.take_keyboard()
            self.panel.has_keyboard = True

    def close(self) -> None:
        panel = self.panel
        panel.wants_new_surface = False
        if self.surface is not None:
            panel.hidden()
            self.surface.close()
            self.surface = panel.hovered = panel.open_field = None
            self._pictures, self._pressed, self._grip = [], None, None
            self.panel.has_keyboard = self._chosen_by_keys = False
            self._model.hover.leave(self)
            self._model.withholding.leave(self)
            self._model.drew()

    def describe(self) -> Json:
        spots = {
            key: {"rect": self._on_screen(spot), "enabled": spot.action is not None}
            for key, spot in self._spots.items()
        }
        texts = self._pictures[-1].texts if self._pictures else []
        return {"rect": self.rect, "spots": spots, "hovered": self.panel.hovered, "texts": texts}

    def _find_picture(self, showing: object) -> _Picture | None:
        size = self.rect[2:]
        wanted = showing, self.panel.scale, self.panel.anchor(*size)
        return next((it for it in self._pictures if (it.shows, it.size) == (wanted, size)), None)

    def _draw(self, showing: object) -> None:
        panel, sheet = self.panel, self.panel.draw()
        if self._has_ring and panel.hovered in sheet.spots and panel.kind != "menu":
            sheet.ring(panel.hovered)
        image, self._margin = sheet.image, 0
        self.rect = panel.place(*image.size)
        if panel.layout.alpha == "full" and panel.depth:
            image, self._margin = with_shadow(image, panel.depth * sheet.scale)
        surface = self.surface or self._open()
        shows = showing, panel.scale, panel.anchor(*sheet.image.size)
        new = _Picture(shows, surface.upload(image), sheet.image.size, sheet.spots, sheet.texts)
        # Badges go back and forth between thinking and working for hours.
        self._pictures = [*self._pictures[-1:], new] if panel.kind == "signs" else [new]
        surface.show(new.texture, self.rect.grown(self._margin)[:2])
        self._model.drew()

    def _open(self) -> Surface:
        panel = self.panel
        # Only the signs go behind other windows with the pet.
        on_top = self._model.prefs[ALWAYS_ON_TOP] or panel.kind != "signs"
        role, title = ROLES.get(panel.kind, "floating"), f"Chillbi {panel.name}"
        self.surface = self._desktop.open(role, self._handle, title=title, on_top=on_top)
        panel.open_field = partial(self._edit, self.surface)
        return self.surface

    def _edit(
        self,
        surface: Surface,
        text: str,
        limit: int,
        on_edit: Action,
        on_finish: Callable[[str | None], object],
    ) -> TextField:
        self.panel.has_keyboard = True
        return _ShiftedField(surface.edit(text, limit, on_edit, on_finish), self._margin)

    def _handle(self, event: Input) -> None:
        panel, model = self.panel, self._model
        at = (event.at[0] - self._margin, event.at[1] - self._margin)
        if event.kind in ("press", "scroll", "key"):
            model.withholding.note_use()
        match event.kind:
            case "enter" | "motion":
                if panel.holds_hover:
                    model.hover.enter(self)
                model.withholding.note_pointer(self, event.on_screen)
                panel.note_pointer(inside=True)
                # A panel that opens under a resting pointer keeps what the keys have chosen.
                if event.kind == "motion" or not self._chosen_by_keys:
                    self._hover(self._spot_at(at))
                if event.kind == "motion":
                    panel.note_motion()
            case "leave":
                model.hover.leave(self)
                model.withholding.leave(self)
                panel.note_pointer(inside=False)
                if not self._chosen_by_keys:
                    self._hover(None)
            case "press":
                self.panel.has_keyboard |= panel.kind == "dialog"
                key = self._spot_at(at)
                self._pressed = key if key and self._spots[key].action else None
                self._grip = at if key is None else None
            case "drag" if self._grip:
                panel.drag_to(*(a - b for a, b in zip(event.on_screen, self._grip, strict=True)))
                model.refresh()
            case "release":
                self._release(at)
            case "scroll":
                self._wheel(event.steps)
            case "key":
                self._press_key(event.key)
            case "blur":
                self.panel.has_keyboard = False
                if panel.kind == "menu":
                    panel.dismiss()
                model.changed()
            case "close":
                panel.dismiss()
                model.changed()

    def _press_key(self, key: str) -> None:
        panel, actions = self.panel, {k: s.action for k, s in self._spots.items() if s.action}
        if panel.press(key):
            pass
        elif key in ("escape", "ctrl+w"):
            self._on_escape(panel)
        elif key in navigation.KEYS:
            places = {name: self._spots[name].rect for name in actions}
            panel.hovered, self._chosen_by_keys = navigation.move(places, panel.hovered, key), True
        elif key in ("enter", "space"):
            # In a dialog, the keys must have chosen the spot: the pointer may rest anywhere.
            if panel.hovered in actions and (self._chosen_by_keys or panel.kind == "menu"):
                actions[panel.hovered]()
        elif key in ("page_up", "page_down"):
            self.panel.scroll(-1 if key == "page_up" else 1)
        else:
            self._model.commands.press(key)
        self._model.refresh()

    def _wheel(self, steps: int) -> None:
        """Scroll one page for each turn or swipe, however many events it sends."""
        before, self._wheel_at = self._wheel_at, self._desktop.now()
        if steps and self._wheel_at - before > WHEEL_PAUSE:
            self.panel.scroll(1 if steps > 0 else -1)
            self._model.refresh()

    def _hover(self, key: str | None) -> None:
        if key != self.panel.hovered and self.surface is not None:
            self.panel.hovered, self._chosen_by_keys = key, False
            self.surface.set_cursor("hand" if key and self._spots[key].action else "arrow")
            self._model.refresh()

    def _release(self, at: ScreenPoint) -> None:
        key, self._pressed, self._grip = self._pressed, None, None
        if key and key == self._spot_at(at) and (action := self._spots[key].action):
            action()
            self._model.refresh()

    def _spot_at(self, at: ScreenPoint) -> str | None:
        """Return the key of the topmost spot at a point."""
        keys = (
            key for key, spot in reversed(self._spots.items()) if not spot.rect.distance_to(*at)
        )
        return next(keys, None)

    def _on_screen(self, spot: Spot) -> Rect:
        return spot.rect._replace(x=self.rect.x + spot.rect.x, y=self.rect.y + spot.rect.y)


class _ShiftedField:
    """Wraps a text field, and adds the shadow's margin to the caret's position."""

    def __init__(self, field: TextField, margin: int) -> None:
        self._field, self._margin = field, margin
        self.state, self.close = field.state, field.close

    def place_caret(self, at: ScreenPoint) -> None:
        self._field.place_caret((at[0] + self._margin, at[1] + self._margin))
