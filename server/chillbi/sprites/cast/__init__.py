"""The built-in characters. To add one, write its file and list it here."""

from collections.abc import Sequence
from importlib import import_module

from chillbi.sprites.draw.character import CharacterDesign
from chillbi.sprites.draw.figure import Figure

# In the order of the collection.
IDS = (
    "white_tteok",
    "garaetteok_short",
    "baekseolgi",
    "mochi",
    "green_grape",
    "melon",
    "cheddar",
    "toast",
    "songpyeon",
    "bungeoppang",
    "mandu",
    "samgak_gimbap",
    "dalgona",
    "goguma",
    "mujigae_tteok",
    "tanghulu",
    "patbingsu",
    "ttungcaron",
    "yakgwa",
    "daltokki",
)


def character(character_id: str) -> CharacterDesign:
    if character_id not in IDS:
        raise ValueError(f"There is no built-in character {character_id!r}.")
    found: CharacterDesign = import_module(f"{__name__}.{character_id}").CHARACTER
    return found


def built_in_rig(
    character_id: str, px: int, toppings: Sequence[str] = (), *, keepsake: bool = False
) -> Figure:
    design = character(character_id)
    figure = Figure(design.body, px, toppings, keepsake=design.keepsake if keepsake else None)
    figure.tempo, figure.bounce = design.tempo, design.bounce
    figure.delay, figure.acts = design.delay, design.acts
    return figure
