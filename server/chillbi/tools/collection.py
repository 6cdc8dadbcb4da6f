"""Toolset `pet`: the gacha, the characters that were pulled, and their toppings."""

from typing import Annotated

from chillbi import catalog
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.mcp.registry import Arg, Toolset
from chillbi.rules import gacha
from chillbi.rules.gacha import MAX_ACTIVE_OPTIONS, MAX_NICKNAME
from chillbi.rules.speech import one_line
from chillbi.tools.context import Context
from chillbi.tools.ownership import pack_inventory, require_owned, set_nickname
from chillbi.tools.snapshot import collection_totals, notice_view

toolset = Toolset()

ID_PATTERN = "^[a-z][a-z0-9_]{0,40}$"
CharacterId = Annotated[
    str, Arg("An owned character's id, from get_inventory.", pattern=ID_PATTERN)
]


@toolset.tool("Get the catalog", read_only=True)
def get_catalog() -> Json:
    """Every character that can be pulled, every topping, and the odds by rarity."""
    return {
        "characters": [_public(character) for character in catalog.characters().values()],
        "options": list(catalog.options().values()),
        "odds_percent": {str(rarity): weight for rarity, weight in gacha.WEIGHTS.items()},
    }


@toolset.tool("Get the toppings", read_only=True)
def get_options(ctx: Context) -> Json:
    """Every topping (option), and which of them the pet wears."""
    state, _ = ctx.store.read()
    return {
        "total": len(catalog.options()),
        "max_active": MAX_ACTIVE_OPTIONS,
        "active_option_ids": state.collection["active_option_ids"],
        "options": list(catalog.options().values()),
    }


@toolset.tool("Choose toppings", idempotent=True)
def set_active_options(
    ctx: Context,
    option_ids: Annotated[list[str], Arg("Up to 3 ids from get_options.", max_items=100)],
) -> Json:
    """Put these toppings on the pet, in place of those it wears."""
    chosen = list(dict.fromkeys(option_ids))
    if not all(option in catalog.options() for option in chosen):
        unknown = ", ".join(option[:41] for option in chosen if option not in catalog.options())
        raise Refusal(f"No such topping: {unknown}. Choose from: {', '.join(catalog.options())}.")
    if len(chosen) > MAX_ACTIVE_OPTIONS:
        raise Refusal(f"At most {MAX_ACTIVE_OPTIONS} toppings fit, not {len(chosen)}. Drop some.")
    with ctx.change() as change:
        change.collection["active_option_ids"] = chosen
    return {"ok": True, "active_option_ids": chosen}


@toolset.tool("Clear the toppings", idempotent=True)
def clear_active_options(ctx: Context) -> Json:
    """Take every topping off the pet."""
    return set_active_options(ctx, [])


@toolset.tool("Pull a character")
def pull_gacha(ctx: Context) -> Json:
    """Pull a random character. The day's first pull is free, and each later one costs a ticket."""
    characters = catalog.characters()
    rarities = {name: character["rarity"] for name, character in characters.items()}
    with ctx.change() as change:
        collection = change.collection
        pull = gacha.pull(collection, rarities, change.now, ctx.rng)
        if pull is None:
            raise Refusal(
                "Today's free pull is used, and there are no tickets. Wait for the next free "
                "pull, or earn a ticket with 100 calls or 10 slices.",
                drawn=None,
                next_free_in_seconds=gacha.next_free_in(collection, change.now),
            )
        result = collection_totals(ctx, collection, change.now) | {
            "drawn": _public(characters[pull.character_id]),
            "was_free": pull.was_free,
            "owned_count": collection["inventory"][pull.character_id]["count"],
        }
        change.emit("pull", **result)
    return result


@toolset.tool("Get the inventory", read_only=True)
def get_inventory(ctx: Context) -> Json:
    """The user's characters and packs, their tickets, and the wait for the next free pull."""
    (collection, live), now = ctx.store.read()
    packs = pack_inventory(ctx, collection)
    return {
        **collection_totals(ctx, collection, now),
        "pack_count": len(packs),
        "inventory": {**collection["inventory"], **packs},
        **notice_view(live, now),
    }


@toolset.tool("Choose the character", idempotent=True)
def set_active_character(ctx: Context, character_id: CharacterId) -> Json:
    """Show an owned character as the pet."""
    with ctx.change() as change:
        require_owned(ctx, change.collection, character_id)
        change.collection["active_character_id"] = character_id
    return {"ok": True, "active_character_id": character_id}


@toolset.tool("Rename a character", idempotent=True)
def rename_character(
    ctx: Context,
    character_id: CharacterId,
    nickname: Annotated[str, Arg("The new name; empty for its own.", max_length=MAX_NICKNAME)],
) -> Json:
    """Give an owned character a nickname."""
    name = one_line(nickname) or None
    with ctx.change() as change:
        require_owned(ctx, change.collection, character_id)
        set_nickname(change.collection, character_id, name)
    return {"ok": True, "character_id": character_id, "nickname": name}


@toolset.tool("Add tickets")
def add_ticket(
    ctx: Context, n: Annotated[int, Arg("How many.", minimum=1, maximum=100)] = 1
) -> Json:
    """Grant gacha tickets. Use it only when the user asks."""
    with ctx.change() as change:
        change.give_tickets(n)
    return {"tickets": change.collection["tickets"]}


def _public(character: catalog.Character) -> Json:
    fields: Json = dict(character)
    return {key: fields[key] for key in ("id", "name_en", "name_ko", "category", "rarity")}
