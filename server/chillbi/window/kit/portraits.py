"""Still pictures of characters for a panel, loaded on the worker thread."""

import logging
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PIL import Image

from chillbi.sprites.library import portrait_for, rig_for
from chillbi.sprites.palette import SILHOUETTE
from chillbi.window.desktop.timers import Timer
from chillbi.window.model.model import Model

log = logging.getLogger(__name__)

REDRAW_SECONDS = 0.04  # pictures that come within this of each other share one redraw


class PortraitSpec(NamedTuple):
    character: str | None
    px: int
    toppings: tuple[str, ...] = ()
    silhouette: bool = False
    keepsake: bool = False


class Portraits:
    """A cache of portraits, which keeps only those of the latest request."""

    def __init__(self, model: Model, name: str) -> None:
        self._model = model
        self._name = name
        self._wanted: list[PortraitSpec] = []
        self._loaded: dict[PortraitSpec, Image.Image | None] = {}  # None: it cannot be drawn
        self._redraw = Timer(model.loop, self._announce)
        self.arrivals = 0  # rises as portraits load, so that a panel's `facts` change

    def get(self, looks: Sequence[PortraitSpec]) -> dict[PortraitSpec, Image.Image]:
        """Return the portraits that are ready, and start loading the others."""
        if list(looks) != self._wanted:
            self._wanted = list(looks)
            self._loaded = {look: self._loaded[look] for look in looks if look in self._loaded}
            self._load_next()
        return {look: image for look, image in self._loaded.items() if image}

    def _load_next(self) -> None:
        """Load one portrait at a time, so that a page fills in and can be turned at once."""
        if look := next((look for look in self._wanted if look not in self._loaded), None):
            load, keep = partial(self._load, look), partial(self._keep, look)
            self._model.worker.submit(self._name, load, keep)

    def _load(self, look: PortraitSpec) -> Image.Image | None:
        try:
            return self._draw(look)
        except Exception:  # one broken character must not blank a whole page
            log.exception("A portrait could not be drawn.")
            return None

    def _draw(self, look: PortraitSpec) -> Image.Image:
        home = self._model.home
        if look.keepsake or look.toppings:
            rig = rig_for(home, look.character, look.px, look.toppings, keepsake=look.keepsake)
            return rig.still("calm")
        portrait = portrait_for(home, look.character, look.px)
        if not look.silhouette:
            return portrait
        shadow = Image.new("RGBA", portrait.size, SILHOUETTE)
        shadow.putalpha(portrait.getchannel("A"))
        return shadow

    def _keep(self, look: PortraitSpec, picture: Image.Image | None) -> None:
        if look in self._wanted:
            self._loaded[look] = picture
            self._load_next()
            if not self._redraw.running:
                self._redraw.start(REDRAW_SECONDS)

    def _announce(self) -> None:
        self.arrivals += 1
        self._model.changed()
