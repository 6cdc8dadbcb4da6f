import errno
import json
import os
import re
import shutil
import stat
import struct
import tracemalloc
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from chillbi.sprites.library import portrait_for, rig_for
from tests.packs import made
from tests.support import posix_only, run_cli


def _link_out(place, name):
    folder = made.pack(place / "cat")
    (folder / "LICENSE").touch()
    (folder / name).rename(place / "outside")
    (folder / name).symlink_to(place / "outside")
    return folder


def _zip_with(entry, data):
    files = {"pet.json": made.manifest(), "spritesheet.webp": made.small_sheet()}
    return lambda place: made.zipped(place / "cat.zip", {**files, entry: data()})


def _zip_link():
    entry = zipfile.ZipInfo("art")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


def _huge(kind):
    return made.encoded(Image.new("1", (6528, 7956)), kind)  # on the standard grid


def _lying_zip(place):
    path = _zip_with("padding", lambda: bytes(100_000))(place)
    path.write_bytes(path.read_bytes().replace(struct.pack("<I", 100_000), struct.pack("<I", 10)))
    return path


def _pack(art=lambda: None, **fields):
    return lambda place: made.pack(place / "cat", art(), **fields)


def _file(name, data):
    return lambda place: made.write(place, {name: data()}) / name


def _two_packs(place):
    made.pack(place / "pets" / "a")
    return made.pack(place / "pets" / "b").parent


POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"
LEAVES = "leaves the pack"
REFUSED = [
    (_pack(spritesheetPath="../sheet.webp"), LEAVES),
    (_pack(spritesheetPath="art\\..\\..\\sheet.webp"), LEAVES),
    (_pack(spritesheetPath="/sheet.webp"), LEAVES),
    (_pack(spritesheetPath="C:sheet.webp"), LEAVES),
    (_pack(pictures={"calm": "../cat.png"}), LEAVES),
    (_zip_with("../escaped", lambda: b"x"), LEAVES),
    (_zip_with(_zip_link(), lambda: b"../../outside"), LEAVES),
    *(
        pytest.param(lambda place, name=name: _link_out(place, name), LEAVES, marks=posix_only)
        for name in ("spritesheet.webp", "pet.json", "LICENSE")
    ),
    (_pack(lambda: _huge("PNG")), "over 40 megapixels"),
    (_file("cat.bmp", lambda: _huge("BMP")), "over 40 megapixels"),
    (_zip_with("padding", lambda: bytes(100_000_001)), "over 100 MB unpacked"),
    (_lying_zip, "damaged zip"),
    (_file("cat.zip", lambda: b"PK\3\4 cut short"), "damaged zip"),
    (_pack(lambda: made.encoded(made.picture())), "240x240, which fits no grid"),
    (_pack(lambda: made.small_sheet(kind="PNG")[:400]), "damaged image"),
    (_pack(lambda: made.small_sheet()[:200]), "damaged image"),
    (_pack(lambda: b"<!doctype html>"), "not a WebP, PNG or GIF"),
    (_pack(lambda: POINTER), "'spritesheet.webp' is a Git LFS pointer"),
    (_file("pet.json", lambda: POINTER), "pet.json is a Git LFS pointer"),
    (_file("cat.png", lambda: POINTER), "'cat.png' is a Git LFS pointer"),
    (_file("cat.zip", lambda: POINTER), "'cat.zip' is a Git LFS pointer"),
    (_pack(lambda: made.small_sheet(blank=(0,))), "nothing in its `idle` frames"),
    (_pack(spritesheetPath="gone.webp"), "'gone.webp' is missing"),
    (_pack(spritesheetPath="a\0b"), "is missing"),
    (_pack(spritesheetPath=5), "must be a file's name"),
    (_file("pet.json", lambda: b'{\n"id": "cat",\n}'), "not valid JSON: .* line"),
    (_file("pet.json", lambda: b"[]"), "one JSON object"),
    (_file("pet.json", lambda: bytes(1_000_001)), "over 1 MB"),
    (_file("cat.png", lambda: b"meow"), "not a PNG"),
    (_file("cat.png", lambda: made.encoded(Image.new("RGBA", (9, 9)))), "too transparent"),
    (_two_packs, "holds 2 packs"),
    (lambda place: place, "holds no pet.json"),
    (lambda place: place / "nowhere", "There is no folder, zip or image"),
]


@pytest.mark.parametrize(("make", "cause"), REFUSED)
def test_a_refusal_names_its_cause_and_leaves_nothing(cli, home, scratch, tmp_path, make, cause):
    (place := tmp_path / "downloads").mkdir()
    path = make(place)
    before = sorted(tmp_path.rglob("*"))
    for action in ("check", "add"):
        status, out, err = cli(action, path)
        assert (status, out) == (1, "")
        assert re.search(cause, err), err
    assert sorted(tmp_path.rglob("*")) == before


def test_the_copy_stands_alone_and_keeps_its_credits(add, home, tmp_path, scratch):
    folder = made.pack(tmp_path / "Tabby Cat", author="Somebody")
    made.write(folder, {"LICENSE.md": b"CC BY", "install.sh": b"", "preview.png": b""})
    assert add(folder) == "pack_tabby_cat"
    shutil.rmtree(folder)
    copy = home / "packs" / "tabby-cat"
    assert sorted(os.listdir(copy)) == ["LICENSE.md", "pet.json", "spritesheet.webp"]
    assert b"Somebody" in (copy / "pet.json").read_bytes()
    assert os.listdir(copy.parent) == ["tabby-cat"]
    assert os.listdir(scratch) == []
    assert made.cell_shown(portrait_for(home, "pack_tabby_cat", 64)) == (0, 0)


@posix_only
def test_a_link_inside_the_pack_is_followed(add, home, tmp_path):
    folder = made.write(tmp_path / "cat", {"pet.json": b"{}", "art/a.webp": made.small_sheet()})
    (folder / "spritesheet.webp").symlink_to("art/a.webp")
    add(folder)
    assert (home / "packs/cat/spritesheet.webp").read_bytes() == made.small_sheet()


def test_a_second_pet_with_an_id_never_overwrites_the_first(add, cli, listed, home, tmp_path):
    first = made.pack(tmp_path / "a", id="cat", displayName="First")
    second = made.pack(tmp_path / "b", made.small_sheet(rows=11), id="cat", displayName="Second")
    assert [add(first), add(second), add(second)] == ["pack_cat", "pack_cat_2", "pack_cat_2"]
    assert "already here" in cli("add", first).out
    assert add(second, "--replace") == "pack_cat"
    assert [pack["name"] for pack in listed()["packs"]] == ["Second", "Second"]
    assert rig_for(home, "pack_cat", 64).follows_pointer


def test_a_refused_replacement_leaves_the_old_pack(add, cli, listed, tmp_path):
    add(made.pack(tmp_path / "a", id="cat"))
    bad = made.pack(tmp_path / "b", made.small_sheet()[:200], id="cat")
    assert cli("add", bad, "--replace").status == 1
    assert [pack["id"] for pack in listed()["packs"]] == ["pack_cat"]


def test_replacing_deletes_no_file_that_the_user_keeps_in_the_pack(add, cli, home, tmp_path):
    folder = made.write(made.pack(home / "packs" / "cat"), {"layers/cat.psd": b"hours of work"})
    assert [add(folder), add(folder, "--replace")] == ["pack_cat", "pack_cat"]
    newer = made.pack(tmp_path / "cat", made.small_sheet(rows=11))
    status, _, err = cli("add", newer, "--replace")
    assert (status, "cat.psd" in err) == (1, True)
    (folder / "layers" / "cat.psd").rename(tmp_path / "cat.psd")
    made.write(folder, {".DS_Store": b""})
    assert add(newer, "--replace") == "pack_cat"
    assert rig_for(home, "pack_cat", 64).follows_pointer


def test_replacing_mends_a_broken_pack(add, listed, home, tmp_path):
    made.write(made.pack(home / "packs" / "cat"), {"pet.json": b"{"})
    assert add(made.pack(tmp_path / "cat"), "--replace") == "pack_cat"
    assert listed()["broken"] == []


def test_a_zip_that_understates_its_size_is_never_inflated(cli, tmp_path):
    path, size = tmp_path / "cat.zip", 60_000_000
    with zipfile.ZipFile(path, "w", zipfile.ZIP_LZMA) as archive:
        archive.writestr("spritesheet.webp", bytes(size))
    path.write_bytes(path.read_bytes().replace(struct.pack("<I", size), struct.pack("<I", 10)))
    tracemalloc.start()
    try:
        assert "damaged zip" in cli("check", path).err
        assert tracemalloc.get_traced_memory()[1] < size / 2
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_may_be_packed_in_other_ways(add, tmp_path, method):
    with zipfile.ZipFile(tmp_path / "cat.zip", "w", method) as archive:
        archive.writestr("spritesheet.png", made.small_sheet(kind="PNG"))
    assert add(tmp_path / "cat.zip") == "pack_cat"


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("고양이", "utf-8"),
        ("고양이", "cp949"),
        ("똠방이", "cp949"),
        ("똠", "cp949"),
        ("똠방이v2", "cp949"),
        ("갓", "cp949"),
        ("ㅋㅋcat", "cp949"),
        ("ねこのきもち", "cp932"),
        ("Müller", "cp437"),
        ("café", "cp437"),
    ],
)
def test_a_zip_s_names_may_be_in_an_unstated_encoding(cli, listed, tmp_path, title, encoding):
    name = title.encode(encoding)
    stand_in = "x" * len(name)
    path = made.zipped(tmp_path / "a.zip", {f"{stand_in}.png": made.encoded(made.picture())})
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), name))
    assert (f"read as {encoding}" in cli("add", path).out) == (encoding != "utf-8")
    assert listed()["packs"][0]["name"] == title


def test_a_zip_may_hold_5000_files_and_no_more(add, cli, tmp_path):
    files = {"spritesheet.webp": made.small_sheet()} | {f".{n}": b"" for n in range(4999)}
    assert add(made.zipped(tmp_path / "cat.zip", files)) == "pack_cat"
    status, _, err = cli("add", made.zipped(tmp_path / "dog.zip", files | {".more": b""}))
    assert (status, "holds over 5,000 files" in err) == (1, True)


def test_adding_does_not_hide_a_pet_of_codex(add, codex, tmp_path):
    theirs = made.pack(codex / "cat")
    assert add(made.pack(tmp_path / "cat", made.small_sheet(rows=11))) == "pack_cat_2"
    assert add(theirs) == "pack_cat"


def test_adds_at_once_all_arrive(listed, tmp_path):
    folders = [made.pack(tmp_path / str(n), id="cat", displayName=f"Cat {n}") for n in range(3)]
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda folder: run_cli("pack", "add", folder), folders))
    assert [run.returncode for run in runs] == [0, 0, 0]
    assert [pack["name"] for pack in listed()["packs"]] == ["Cat 0", "Cat 1", "Cat 2"]


def test_a_picture_brings_its_poses_and_nothing_else(add, home, tmp_path):
    names = ["cat.png", "cat_happy.png", "Cat-Needs-You.PNG", "cat_2.png", "dog_lonely.png"]
    folder = made.write(tmp_path / "pictures", dict.fromkeys(names, made.encoded(made.picture())))
    made.write(folder, {"README": b"private"})
    add(folder / "cat.png")
    assert set(os.listdir(home / "packs" / "cat")) == {*names[:3], "pet.json"}


def test_a_zip_of_one_picture_and_its_poses(add, tmp_path):
    files = dict.fromkeys(["x/dog.png", "x/dog_happy.png"], made.encoded(made.picture()))
    assert add(made.zipped(tmp_path / "a.zip", files)) == "pack_dog"


def test_check_tells_a_maker_what_is_odd(cli, home, tmp_path):
    art = made.small_sheet(blank=(3, (4, 4)))
    folder = made.pack(tmp_path / "cat", art, spriteVersionNumber=2, animations={"dance": 3})
    status, out, _ = cli("check", folder)
    assert status == 0
    for note in ("says version 2", "'dance'", "`waving` has no frames", "1 of its 5", "1536"):
        assert note in out
    assert not home.exists()


def test_remove_deletes_only_what_is_ours(add, cli, home, codex, tmp_path):
    theirs = made.pack(codex / "dog")
    add(made.pack(tmp_path / "my-cat"))
    made.write(home / "packs" / "bad", {"pet.json": b"{"})
    assert [cli("remove", name).status for name in ("my-cat", "pack_bad")] == [0, 0]
    assert os.listdir(home / "packs") == os.listdir(home / "pack-cache") == []
    for name, cause in [("dog", "belongs to Codex"), ("mochi", "built in"), ("..", "no pack")]:
        status, _, err = cli("remove", name)
        assert status == 1
        assert cause in err
    assert (theirs / "pet.json").exists()


@pytest.mark.parametrize(("flags", "size"), [((), (1536, 1872)), (("--gaze",), (1536, 2288))])
def test_an_export_passes_check_and_installs(add, cli, home, tmp_path, flags, size):
    folder = tmp_path / "out" / "mochi"
    assert cli("export", "mochi", folder, *flags).status == 0
    assert sorted(os.listdir(folder)) == ["pet.json", "spritesheet.webp"]
    with Image.open(folder / "spritesheet.webp") as sheet:
        assert (sheet.format, sheet.size) == ("WEBP", size)
        cells = [sheet.crop((x, 624, x + 192, 832)) for x in range(0, 1536, 192)]
    assert [bool(cell.getbbox(alpha_only=False)) for cell in cells] == [True] * 4 + [False] * 4
    status, out, _ = cli("check", folder)
    assert (status, "Note" in out) == (0, False)
    assert add(folder) == "pack_mochi"
    assert rig_for(home, "pack_mochi", 64).follows_pointer == bool(flags)


def test_pictures_and_packs_export_too(add, cli, tmp_path):
    made.picture().save(tmp_path / "dot.png")
    for path in (tmp_path / "dot.png", made.pack(tmp_path / "cat")):
        folder = tmp_path / "out" / path.stem
        assert cli("export", add(path), folder).status == 0
        assert "a sheet of 8x9" in cli("check", folder).out


def test_export_overwrites_nothing(cli, tmp_path):
    folder = made.pack(tmp_path / "cat")
    assert "is in use" in cli("export", "mochi", folder).err
    assert (folder / "spritesheet.webp").read_bytes() == made.small_sheet()
    assert "no character" in cli("export", "nobody", tmp_path / "new").err
    assert not (tmp_path / "new").exists()


def test_a_full_disk_is_named_and_leaves_no_half_of_a_pack(cli, home, tmp_path, monkeypatch):
    folder, out, copy = (
        made.pack(home.parent / ".codex/pets/cat"),
        tmp_path / "out",
        shutil.copyfile,
    )

    def copy_unless_full(source, target, **options):
        if str(target).startswith((str(home), str(out))):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(source), None, str(target))
        return copy(source, target, **options)

    monkeypatch.setattr(shutil, "copyfile", copy_unless_full)
    for arguments, place in [(("add", folder), home / "packs"), (("export", "cat", out), out)]:
        status, _, err = cli(*arguments)
        assert status == 1 and os.listdir(place) == []
        assert re.fullmatch(
            rf"chillbi: The disk that holds {re.escape(str(place))}.* is full.*\n", err
        )


@posix_only
def test_no_command_prints_a_control_character_of_a_name(cli, codex, tmp_path):
    odd = "a\x1b[31m\x9b\u202eb"
    made.pack(codex / odd, displayName=odd)
    made.write(codex / f"{odd}2", {"pet.json": b"{"})
    listing = cli("list", "--json")
    [pack] = json.loads(listing.out)["packs"]
    assert pack["path"] == str(codex / odd)
    runs = [listing, cli("list"), cli("check", codex / odd), cli("add", tmp_path / odd)]
    runs += [cli("remove", pack["id"]), cli("export", pack["id"], tmp_path / odd)]
    assert [run.status for run in runs] == [0, 0, 0, 1, 1, 0]
    assert all((run.out + run.err).replace("\n", "").isprintable() for run in runs)
