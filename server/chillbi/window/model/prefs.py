"""Declaring a setting, and its value in `window-prefs.json`."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from chillbi.store.preferences import read_preferences, save_preference
from chillbi.window.model.words import Phrase

T = TypeVar("T")
Control = Literal["choice", "level", "reset", "switch"]
Page = Literal["look", "behaviour", "agents"]

DECLARED: dict[str, "Setting[Any]"] = {}


class Setting(Generic[T]):
    """Making one declares it, in any module. With a `label` it has a row in the settings panel.

    A `bool` is a switch, and one with `options` a choice. A stored value that is not `valid`
    (by default: one of the options, or else of the default's type) gives the default.
    """

    def __init__(
        self,
        key: str,
        default: T,
        label: Phrase | None = None,
        *,
        note: Phrase | None = None,
        options: Mapping[str, Phrase] | None = None,
        valid: Callable[[object], bool] | None = None,
        control: Control | None = None,
        page: Page = "behaviour",
        reopens: bool = False,  # a change needs new surfaces
    ) -> None:
        if key in DECLARED:
            raise ValueError(f"The setting {key} is declared twice.")
        DECLARED[key] = self
        self.key, self.default, self.label, self.note = key, default, label, note
        self.options = options or {}
        self.control: Control = control or ("choice" if options else "switch")
        self.page, self.reopens = page, reopens
        self.is_valid = valid or self._is_like_default

    def _is_like_default(self, value: object) -> bool:
        return type(value) is type(self.default) and (not self.options or value in self.options)


class Prefs:
    """`prefs[SETTING]` is its value."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._values = read_preferences(home)

    def __getitem__(self, setting: Setting[T]) -> T:
        value: T = self._values.get(setting.key, setting.default)
        return value if setting.is_valid(value) else setting.default

    def override(self, setting: Setting[T], value: T) -> None:
        """For this run only."""
        self._values[setting.key] = value

    def save(self, setting: Setting[T], value: T) -> None:
        """Leaves the rest of the file as it is. The value holds even if writing raises OSError."""
        self.override(setting, value)
        save_preference(self._home, setting.key, value)
