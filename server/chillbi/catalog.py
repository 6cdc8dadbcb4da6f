"""The built-in characters and toppings, as `make assets` lists them in `catalog.json`."""

import json
from functools import cache
from typing import TypedDict

DEFAULT_CHARACTER = "white_tteok"


class Option(TypedDict):
    id: str
    name_en: str
    name_ko: str
    category: str


class Character(Option):
    rarity: int
    about_en: str
    about_ko: str
    lines_en: list[str]  # what it says when petted
    lines_ko: list[str]


class _Catalog(TypedDict):
    characters: list[Character]
    options: list[Option]


@cache
def _catalog() -> _Catalog:
    from chillbi.resources import ASSETS  # pathlib stays off the start-up path

    catalog: _Catalog = json.loads((ASSETS / "catalog.json").read_bytes())
    return catalog


@cache
def characters() -> dict[str, Character]:
    return {character["id"]: character for character in _catalog()["characters"]}


@cache
def options() -> dict[str, Option]:
    return {option["id"]: option for option in _catalog()["options"]}
