"""Declaring a setting, and reading and saving its value in `window-prefs.json`."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from chillbi.store.preferences import PREFERENCES, read_preferences, save_preference
from chillbi.system import files
from chillbi.window.model.words import Phrase

T = TypeVar("T")
Control = Literal["choice", "level", "reset", "switch"]
Page = Literal["look", "behaviour", "agents"]

DECLARED: dict[str, "Setting[Any]"] = {}


class Setting(Generic[T]):
    """A setting, registered as it is created. One with a `label` has a row in the settings panel.

    A `bool` is shown as a switch, and one with `options` as a choice. A stored value that is not
    `valid` reads as the default. Unless `valid` is given, a value must have the default's type, and
    be one of the options if there are any.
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
    """The settings' current values. `prefs[SETTING]` returns one."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._values = read_preferences(home)

    def __getitem__(self, setting: Setting[T]) -> T:
        value: T = self._values.get(setting.key, setting.default)
        return value if setting.is_valid(value) else setting.default

    def override(self, setting: Setting[T], value: T) -> None:
        """Change a value until the window closes, without saving it."""
        self._values[setting.key] = value

    def save(self, setting: Setting[T], value: T) -> None:
        """Change a value and save it. The value changes even if saving raises OSError."""
        self.override(setting, value)
        self._keep_damaged_file()
        save_preference(self._home, setting.key, value)

    def _keep_damaged_file(self) -> None:
        """Copy a file that cannot be read, as after a slip in editing it, before it is replaced."""
        data = files.read_bytes(self._home / PREFERENCES)
        if data and data.strip(b"{} \r\n") and not read_preferences(self._home):
            files.write_atomic(self._home / f"{PREFERENCES}.damaged", data)
