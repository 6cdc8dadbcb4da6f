"""Keeps the most recently used textures uploaded, within a budget of bytes."""

from collections.abc import Callable, Hashable

from PIL.Image import Image

from chillbi.window.desktop.protocol import Surface, Texture


class TextureCache:
    def __init__(self, surface: Surface, budget: int) -> None:
        self._surface = surface
        self._budget = budget  # the newest texture is kept even if it alone costs more
        self._textures: dict[Hashable, Texture] = {}  # the least recently used first
        self.cost = 0

    def __contains__(self, key: Hashable) -> bool:
        return key in self._textures

    def __getitem__(self, key: Hashable) -> Texture:
        return self._textures[key]

    def get(self, key: Hashable, draw: Callable[[], Image]) -> Texture:
        if (texture := self._textures.pop(key, None)) is None:
            texture = self._surface.upload(draw())
            self.cost += texture.cost
            while self._textures and self.cost > self._budget:
                self.cost -= self._textures.pop(next(iter(self._textures))).cost
        self._textures[key] = texture
        return texture

    def clear(self) -> None:
        self._textures.clear()
        self.cost = 0
