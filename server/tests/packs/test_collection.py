import os
import shutil
import subprocess
import sys

import pytest

from chillbi.core.ownership import active_character
from chillbi.packs.ids import id_of
from tests.packs import made
from tests.support import posix_only


def worn(call):
    gacha = call("get_pet_state")["gacha"]
    return gacha["active_character_id"], gacha["active_name_en"], gacha["active_nickname"]


def test_a_pack_is_owned_at_once_and_stays_out_of_the_gacha(call, codex):
    made.pack(codex / "mochi", displayName="Not Mochi", description="A namesake.")
    owned = call("get_inventory")
    entry = owned["inventory"]["pack_mochi"]
    assert entry.pop("first_rolled_at")[:2] == "20"
    assert entry == {
        "count": 1,
        "nickname": None,
        "pack": True,
        "kind": "sheet-v1",
        "name": "Not Mochi",
        "description": "A namesake.",
    }
    assert (owned["owned_count"], owned["pack_count"]) == (0, 1)
    assert "pack_mochi" not in str(call("get_catalog"))
    assert call("set_active_character", character_id="mochi")["ok"] is False
    call("set_active_character", character_id="pack_mochi")
    assert call("pull_gacha")["active_character_id"] == "pack_mochi"


def test_every_shelf_is_offered_and_a_name_is_one_pet(listed, home, tmp_path, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "elsewhere"))
    petdex = home.parent / ".petdex" / "pets"
    for folder in ("pets/both", "avatars/old"):
        made.pack(tmp_path / "elsewhere" / folder)
    for folder in (petdex / "both", petdex / "solo", home.parent / ".codex/pets/ignored"):
        made.pack(folder)
    made.write(petdex, {".DS_Store": b"", "index.json": b"{}"})
    origins = {pack["id"]: pack["origin"] for pack in listed()["packs"]}
    assert origins == {"pack_both": "codex", "pack_old": "codex", "pack_solo": "petdex"}
    assert listed()["broken"] == []
    assert not (home / "packs").exists()


@posix_only
def test_a_linked_folder_is_a_pack_and_a_pipe_is_no_sheet(listed, codex, tmp_path):
    made.write(codex / "pipe", {"pet.json": b"{}"})
    os.mkfifo(codex / "pipe" / "spritesheet.webp")
    (codex / "cat").symlink_to(made.pack(tmp_path / "dotfiles"))
    assert [[one["id"] for one in part] for part in listed().values()] == [
        ["pack_cat"],
        ["pack_pipe"],
    ]


def test_a_broken_pack_hides_no_other(call, cli, codex):
    made.pack(codex / "good")
    made.pack(codex / "bad", made.encoded(made.picture()))
    assert list(call("get_inventory")["inventory"]) == ["pack_good"]
    assert "fits no grid" in call("set_active_character", character_id="pack_bad")["reason"]
    assert "pack_good" in call("rename_character", character_id="x", nickname="y")["reason"]
    status, out, err = cli("list")
    assert (status, "pack_good" in out, "fits no grid" in err) == (0, True, True)


@pytest.mark.parametrize("name", ["cat", "나비 Cat"])
def test_a_folder_that_is_away_loses_nothing(call, codex, tmp_path, name):
    pulled = call("pull_gacha")["drawn"]
    folder, pack_id = made.pack(codex / name, displayName="Cat"), id_of(name)
    call("set_active_character", character_id=pack_id)
    call("rename_character", character_id=pack_id, nickname="나비")
    assert worn(call) == (pack_id, "Cat", "나비")
    folder.rename(tmp_path / "away")
    assert worn(call) == (pulled["id"], pulled["name_en"], None)
    assert pack_id not in call("get_inventory")["inventory"]
    call("add_ticket")
    (tmp_path / "away").rename(folder)
    assert worn(call) == (pack_id, "Cat", "나비")
    call("rename_character", character_id=pack_id, nickname="")
    assert call("get_inventory")["inventory"][pack_id]["nickname"] is None


def test_edits_to_the_active_pack_are_noticed(call, codex):
    folder = made.pack(codex / "cat", displayName="Cat")
    call("set_active_character", character_id="pack_cat")
    made.pack(folder, displayName="Kitten")
    assert worn(call)[1] == "Kitten"
    (folder / "spritesheet.webp").unlink()
    assert worn(call) == (None, "White Tteok", None)


def test_add_and_remove_move_the_revision_and_remove_falls_back(add, call, cli, tmp_path):
    def revision():
        return call("get_pet_state")["gacha"]["revision"]

    start = revision()
    pack_id = add(made.pack(tmp_path / "cat"))
    assert revision() > start
    call("set_active_character", character_id=pack_id)
    assert cli("list").out.startswith("* pack_cat")
    chosen = revision()
    cli("remove", pack_id)
    assert revision() > chosen
    assert worn(call)[0] is None
    pull = call("pull_gacha")
    assert pull["active_character_id"] == pull["drawn"]["id"]


@pytest.mark.parametrize("name", ["cat", "Odd Name"])
@pytest.mark.parametrize("gone", [False, True])
def test_a_state_read_costs_a_few_stats(call, ctx, codex, monkeypatch, name, gone):
    for other in [name, *map(str, range(20))]:
        made.pack(codex / other)
    call("set_active_character", character_id=id_of(name))
    if gone:
        shutil.rmtree(codex / name)
    collection = ctx.store.read()[0].collection
    active_character(ctx, collection)
    calls = []
    with monkeypatch.context() as patch:
        for function in (os.stat, os.lstat, os.listdir, os.scandir):

            def counted(*arguments, function=function, **options):
                calls.append(function.__name__)
                return function(*arguments, **options)

            patch.setattr(os, function.__name__, counted)
        assert active_character(ctx, collection).id == (None if gone else id_of(name))
    assert set(calls) == {"stat"}
    assert len(calls) <= 4


def test_the_server_lists_packs_with_no_library(codex):
    made.pack(codex / "cat")
    script = """
import sys
from chillbi.system.home import find_home
from chillbi.toolsets import build_service
from chillbi.core.context import Context
ctx = Context(find_home())
tools = build_service(["pet"], ctx).tools
assert tools["get_inventory"].run(ctx, {}).data["pack_count"] == 1
assert "PIL" not in sys.modules
"""
    subprocess.run([sys.executable, "-S", "-c", script], check=True)
