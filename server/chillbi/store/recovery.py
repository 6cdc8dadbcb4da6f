"""Finding a collection when `state.json` cannot be used as it is."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from chillbi.rules.days import day_of
from chillbi.rules.game.gacha import Collection, new_collection
from chillbi.store import chibi, formats
from chillbi.system import files

_MAX_NAMED = 5


def recover(
    main: Path, copy: Path, now: float, save: Callable[[Collection], None]
) -> tuple[Collection, str | None]:
    """Save the best collection that is left, and return it with what the user must be told."""
    damaged: dict[Path, tuple[bytes, ValueError]] = {}
    found = None
    for path in (main, copy):
        if (data := files.read_bytes(path)) is not None:
            try:
                found = formats.parse_collection(data, path)
            except ValueError as error:
                formats.refuse_newer_collection(data, path)
                damaged[path] = data, error
    salvaged = None if found else _salvage([data for data, _ in damaged.values()])
    news = [f"{main} was missing."] if found and not damaged else []
    copies = []
    try:
        for path, (data, fault) in damaged.items():
            aside = _free_name(path, now)
            # Copy instead of moving if the file is the only source of what was salvaged, or if it
            # is a symbolic link, which must stay.
            if salvaged or path.is_symlink():
                files.write_atomic(aside, data)
                copies.append(aside)
            else:
                files.replace(path, aside)
            news.append(f"{path} was damaged ({fault}) and is kept as {aside.name}.")
        if found:
            news.append("Your collection was restored from the second copy of its latest save.")
        elif salvaged:
            found, lost = salvaged
            named = ", ".join(f"`{name[:80]}`" for name in lost[:_MAX_NAMED])
            more = f" and {len(lost) - _MAX_NAMED} more" if len(lost) > _MAX_NAMED else ""
            news.append(f"Your collection was repaired{f', without {named}{more}' * bool(lost)}.")
        elif damaged:
            news.append("No good copy was left, so a new collection begins.")
        collection = found or (new_collection() if damaged else _first_collection(news, now))
        save(collection)
    except OSError:
        for aside in copies:  # or each attempt would leave another
            files.remove(aside)
        raise
    return collection, " ".join(news) or None


def _salvage(contents: list[bytes]) -> tuple[Collection, list[str]] | None:
    attempts = []
    for data in contents:
        with suppress(ValueError):
            attempts.append(formats.salvage_collection(data))
    return min(attempts, key=lambda each: (-len(each[0]["inventory"]), len(each[1])), default=None)


def _free_name(path: Path, now: float) -> Path:
    name = f"{path.name}.damaged-{datetime.fromtimestamp(now):%Y%m%d-%H%M%S}"
    aside, number = path.with_name(name), 1
    while aside.exists():
        number += 1
        aside = path.with_name(f"{name}-{number}")
    return aside


def _first_collection(news: list[str], now: float) -> Collection:
    path = chibi.chibi_state_path()
    try:
        if (data := files.read_bytes(path)) is None:
            return new_collection()
        collection = chibi.convert(data)
    except (OSError, ValueError) as error:
        news.append(f"{path} could not be imported ({error}), and was left untouched.")
        return new_collection()
    if pulled := collection["last_free_pull_date"]:
        collection["last_free_pull_date"] = min(pulled, day_of(now))
    news.append(f"Your chibi-mcp collection was imported from {path}.")
    return collection
