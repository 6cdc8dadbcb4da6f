"""`chillbi pack add | list | remove | check | export`."""

import errno
import os
from argparse import Namespace
from pathlib import Path

from chillbi.console.arguments import new_parser
from chillbi.console.printing import print_error, print_json, print_line, printable_refusals
from chillbi.core.context import Context
from chillbi.core.ownership import active_character, announce_packs
from chillbi.errors import Refusal, quoted
from chillbi.jsontext import Json
from chillbi.packs import PACK_PREFIX
from chillbi.packs.finding import Broken, Found, find, search_folders, survey
from chillbi.packs.installing import install, uninstall
from chillbi.packs.manifest import Pack
from chillbi.packs.staging import staged
from chillbi.sprites.library import portrait_for
from chillbi.sprites.packs.cells import delete_cached
from chillbi.sprites.packs.checking import check, describe
from chillbi.sprites.packs.exporting import export
from chillbi.store import catalog
from chillbi.system.home import find_home

_PATH = "a pack's folder or zip, a bare sheet, or one picture"
_OUTCOMES = {
    "added": "Added {name} as {id}.",
    "renumbered": "Added {name} as {id}, since another pet has its id. (--replace updates a pet.)",
    "replaced": "Replaced {id} with this {name}.",
    "unchanged": "{name} is already here, as {id}.",
}


@printable_refusals()
def main(argv: list[str]) -> int:
    parser = new_parser("pack")
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    add = actions.add_parser("add", help="install a copy of a pack or a picture")
    add.add_argument("path", metavar="PATH", type=_path, help=_PATH)
    add.add_argument("--replace", action="store_true", help="overwrite the pack that has its id")
    add.set_defaults(run=_add)

    listing = actions.add_parser("list", help="show every pack, with those of Codex and Petdex")
    listing.add_argument("--json", action="store_true", help="print one JSON object")
    listing.set_defaults(run=_list)

    remove = actions.add_parser(
        "remove", help="remove a pack, and delete only what `add` installed"
    )
    remove.add_argument("id", metavar="ID", type=_character_id)
    remove.set_defaults(run=_remove)

    checking = actions.add_parser("check", help="say whether a pack works, and install nothing")
    checking.add_argument("path", metavar="PATH", type=_path, help=_PATH)
    checking.set_defaults(run=_check)

    exporting = actions.add_parser("export", help="write any character as a Codex pack")
    exporting.add_argument("id", metavar="ID", type=_character_id)
    exporting.add_argument("folder", metavar="DIR", type=_path, help="a new or empty folder")
    exporting.add_argument("--gaze", action="store_true", help="version 2, with 16 gaze directions")
    exporting.set_defaults(run=_export)

    options = parser.parse_args(argv)
    try:
        options.run(Context(find_home()), options)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        place = error.filename2 or error.filename
        disk = f"The disk that holds {place}" if place else "The disk"
        raise Refusal(f"{disk} is full. Free some space, and try again.") from None
    return 0


def _add(ctx: Context, options: Namespace) -> None:
    with staged(options.path) as pack:
        notes = check(pack)
        installed = install(ctx.home, pack, replace=options.replace)
    portrait_for(ctx.home, installed.id, 1)  # cut now, so that no first frame waits for it
    _announce(ctx)
    print_line(_OUTCOMES[installed.outcome].format(name=pack.name, id=installed.id))
    _report_kept(installed.kept)
    _report(pack, notes)
    print_line(f"Wear it: chillbi open --character-id {installed.id}")


def _check(ctx: Context, options: Namespace) -> None:
    with staged(options.path) as pack:
        notes = check(pack)
    print_line(f"{pack.name} is a valid pack.")
    _report(pack, notes)


def _list(ctx: Context, options: Namespace) -> None:
    found, broken = survey(ctx.home)
    active = active_character(ctx, ctx.store.read()[0].collection).id
    if options.json:
        listing = {
            "packs": [_found_view(one) | {"active": one.id == active} for one in found],
            "broken": [_broken_view(one) for one in broken],
        }
        print_json(listing)
        return
    width = max((len(one.id) for one in found), default=0)
    for one in found:
        mark = "*" if one.id == active else " "
        print_line(f"{mark} {one.id:{width}}  {one.pack.kind:8}  {one.origin:7}  {one.pack.name}")
    if not found:
        places = ", ".join(str(parent) for _, parent in search_folders(ctx.home))
        print_line(f"No packs in {places}. Add one with `chillbi pack add PATH`.")
    for bad in broken:
        where = f"{bad.origin}, folder {quoted(bad.folder.name)}"
        print_error(f"{bad.id} ({where}) is broken. {bad.reason}")


def _remove(ctx: Context, options: Namespace) -> None:
    if options.id in catalog.characters():
        raise Refusal(f"{options.id} is built in. A pack's id begins with {PACK_PREFIX}.")
    removed = uninstall(ctx.home, options.id)
    delete_cached(ctx.home, options.id)
    _announce(ctx, removed=options.id)
    other = find(ctx.home, options.id)
    print_line(
        f"Removed {options.id}." + (f" {other.origin.title()}'s copy remains." if other else "")
    )
    _report_kept(removed.kept)
    if removed.left:
        print_line(f"Your other files are still in {removed.left}.")


def _report_kept(folder: Path | None) -> None:
    if folder:
        print_line(f"The old pack may hold your own work, so that is kept in {folder}.")


def _export(ctx: Context, options: Namespace) -> None:
    export(ctx.home, options.id, options.folder, gaze=options.gaze)
    print_line(f"Wrote {options.id} to {options.folder}.")


def _announce(ctx: Context, removed: str | None = None) -> None:
    # The pack's folder has already changed, so a failure here must not fail the command.
    try:
        announce_packs(ctx, removed=removed)
    except Refusal as refusal:
        print_error(f"An open window may not have heard of this. {refusal.reason}")


def _report(pack: Pack, notes: list[str]) -> None:
    print_line(f"It has {describe(pack)}.")
    for note in notes:
        print_line(f"Note: {note}")


def _found_view(found: Found) -> Json:
    pack = found.pack
    about = {"name": pack.name, "description": pack.description, "kind": pack.kind}
    return {"id": found.id, **about, "origin": found.origin, "path": str(pack.folder)}


def _broken_view(bad: Broken) -> Json:
    return {"id": bad.id, "origin": bad.origin, "path": str(bad.folder), "reason": bad.reason}


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # Windows's shells leave `~` to the program


def _character_id(text: str) -> str:
    """Return the id that the user means. A pack's id may be typed without its prefix."""
    typed = text.lower().replace("-", "_")
    is_whole = typed in catalog.characters() or typed.startswith(PACK_PREFIX)
    return typed if is_whole else PACK_PREFIX + typed
