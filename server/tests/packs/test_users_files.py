"""Removing, replacing and exporting a pack never deletes what Chillbi did not install."""

import os

import pytest

from tests.packs import made
from tests.support import posix_only, release_source, run_cli

MINE = {"layers/cat.psd": b"hours of work", "notes.txt": b"ideas", ".git/HEAD": b"main"}


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture(params=["today", "1.0", "1.1"])
def folder(request, add, home, tmp_path):
    """The folder of a pack that one of the releases has installed."""
    source = made.write(made.pack(tmp_path / "cat"), {"LICENSE": b"CC BY"})
    if request.param == "today":
        add(source)
    else:
        release = release_source(request.param, tmp_path / "release")
        done = run_cli("pack", "add", source, env={**os.environ, "PYTHONPATH": str(release)})
        assert done.returncode == 0, done.stderr
    return home / "packs" / "cat"


def test_remove_leaves_the_user_s_files_and_the_pack_can_return(folder, add, cli, listed, tmp_path):
    made.write(folder, MINE)
    status, out, _ = cli("remove", "cat")
    assert (status, files_in(folder)) == (0, MINE)
    assert f"still in {folder}" in out
    assert listed() == {"packs": [], "broken": []}
    assert add(tmp_path / "cat") == "pack_cat"
    assert cli("remove", "cat").status == 0
    assert files_in(folder) == MINE


@pytest.mark.parametrize("replace", [False, True])
def test_a_repainted_sheet_is_kept(folder, cli, listed, home, tmp_path, replace):
    made.write(folder, {"spritesheet.webp": (painted := made.small_sheet(rows=11))})
    done = cli("add", tmp_path / "cat", "--replace") if replace else cli("remove", "cat")
    kept = home / "removed-packs" / "cat"
    assert (done.status, files_in(kept).get("spritesheet.webp")) == (0, painted)
    assert str(kept) in done.out
    assert [pack["kind"] for pack in listed()["packs"]] == ["sheet-v1"] * replace
    assert folder.exists() == replace


@pytest.mark.parametrize("replace", [False, True])
def test_a_file_of_the_user_s_that_is_named_like_credits(folder, cli, home, tmp_path, replace):
    made.write(folder, {"README-ideas.md": b"mine"})
    newer = made.pack(tmp_path / "newer", made.small_sheet(rows=11), id="cat")
    cli("add", newer, "--replace") if replace else cli("remove", "cat")
    assert [path.read_bytes() for path in home.rglob("README-ideas.md")] == [b"mine"]


def test_what_add_installed_is_deleted_whole(add, cli, home, tmp_path):
    add(made.pack(tmp_path / "cat"))
    add(made.pack(tmp_path / "newer", made.small_sheet(rows=11), id="cat"), "--replace")
    made.write(home / "packs" / "cat", {".DS_Store": b""})
    assert cli("remove", "cat").out == "Removed pack_cat.\n"
    assert [name for name in files_in(home) if "cat" in name] == []


def test_a_pack_that_the_user_made_in_place_is_kept_each_time(cli, home):
    for name in ("cat", "cat-2"):
        before = files_in(made.pack(home / "packs" / "cat", displayName=name))
        assert cli("remove", "cat").status == 0
        assert files_in(home / "removed-packs" / name) == before
    assert os.listdir(home / "packs") == []


def test_replace_does_not_recommend_remove(add, cli, home, tmp_path):
    add(made.pack(tmp_path / "cat"))
    before = files_in(made.write(home / "packs" / "cat", MINE))
    status, _, err = cli("add", made.pack(tmp_path / "newer", id="cat", author="B"), "--replace")
    assert (status, "pack remove" in err, files_in(home / "packs" / "cat")) == (1, False, before)


def test_replace_leaves_a_file_that_has_the_folder_s_name(cli, home, tmp_path):
    made.write(home / "packs", {"cat": b"mine"})
    assert cli("add", made.pack(tmp_path / "cat"), "--replace").status == 1
    assert files_in(home / "packs") == {"cat": b"mine"}


@posix_only
def test_a_link_of_the_user_s_in_the_pack_stays(add, cli, home, tmp_path):
    add(made.pack(tmp_path / "cat"))
    (link := home / "packs" / "cat" / "sources").symlink_to(made.write(tmp_path / "art", MINE))
    newer = made.pack(tmp_path / "newer", id="cat", author="B")
    assert (cli("add", newer, "--replace").status, cli("remove", "cat").status) == (1, 0)
    assert files_in(link) == MINE


def test_only_the_cache_s_own_files_are_deleted_from_it(add, cli, home, tmp_path):
    mine = {"pack_cat.psd": b"1", "pack_cat.old.portrait": b"2"}
    made.write(home / "pack-cache", mine)
    add(made.pack(tmp_path / "cat"))
    cli("remove", "cat")
    assert files_in(home / "pack-cache") == mine


def test_an_exported_picture_keeps_its_licence(add, cli, tmp_path):
    files = {"cat.png": made.encoded(made.picture()), "LICENSE": b"CC BY"}
    files["pet.json"] = b'{"pictures": {"calm": "cat.png"}}'
    assert cli("export", add(made.write(tmp_path / "cat", files)), tmp_path / "out").status == 0
    assert sorted(files_in(tmp_path / "out")) == ["LICENSE", "pet.json", "spritesheet.webp"]


def test_gaze_is_refused_for_a_sheet_that_has_none(add, cli, tmp_path):
    status, _, err = cli("export", add(made.pack(tmp_path / "cat")), tmp_path / "out", "--gaze")
    assert (status, "no gaze" in err, (tmp_path / "out").exists()) == (1, True, False)
