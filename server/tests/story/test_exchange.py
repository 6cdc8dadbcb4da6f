"""Zips, Markdown, Character Cards and World Info, in and out."""

import base64
import io
import json
import zipfile

import pytest
from PIL import Image, PngImagePlugin

from chillbi.core.context import Context
from chillbi.story.exchange import png
from chillbi.story.exchange.story_files import OutgoingProject
from tests.story.support import BOOK, Workshop, exported, zipped
from tests.support import posix_only


def lore(keys, content, order, **more):
    usual = {"enabled": True, "extensions": {"depth": 4}, "use_regex": True}
    return {"keys": keys, "content": content, "insertion_order": order, **usual, **more}


LORE = [
    lore(
        ["등대", "lamp, old"], "# 등대\nTall.", 50, comment="Lighthouse", secondary_keys=["night"]
    ),
    lore(["/gull+s?/i", "bird"], "Loud.", 40, name="Gulls"),
    lore([], "Always foggy.", 30, comment="Fog", constant=True),
    lore(["cave"], "Unused.", 20, comment="Cave", enabled=False),
    lore(["tide"], "Twice a day.", 10, comment=""),
]
IN_BOOK = [
    ("Lighthouse", ["등대", "lamp, old"], "# 등대\nTall."),
    ("Gulls", ["bird"], "Loud."),
    ("tide", ["tide"], "Twice a day."),
]
DATA = {
    "name": "미라",
    "description": "{{char}} keeps the light.\r\n",
    "personality": "Dry.",
    "scenario": "A storm.",
    "first_mes": "{{char}} looks at {{user}}.",
    "alternate_greetings": ["Go away."],
    "creator_notes": "Not for the prompt.",
    "extensions": {"someone/else": {"voice": 3}},
    "character_book": {"name": "Isle", "scan_depth": 2, "entries": LORE[::-1]},
}
CARD = {"spec": "chara_card_v2", "spec_version": "2.0", "data": DATA}


def picture(**chunks):
    info, buffer = PngImagePlugin.PngInfo(), io.BytesIO()
    for keyword, (card, method, compress) in chunks.items():
        text = base64.b64encode(json.dumps(card, ensure_ascii=False).encode()).decode()
        getattr(info, method)(keyword, text, zip=compress)
    Image.new("RGB", (4, 4), "red").save(buffer, "PNG", pnginfo=info)
    return buffer.getvalue()


@pytest.mark.parametrize(("kind", "name"), [("zip", "out.zip"), ("markdown", "out.md")])
def test_a_whole_project_goes_out_and_comes_back(shop, bring, kind, name):
    shop.create_start_set(start_set="밤", prologue="## story.md\n````\n```")
    shop.start_session(session="private")
    files = OutgoingProject(shop.root).story_files()
    assert bring(exported(shop, kind, name), "renamed.bin")["format"] == kind
    assert OutgoingProject(shop.root).story_files() == files
    assert shop.list_sessions()["sessions"] == []


@pytest.mark.parametrize(
    "path", ["../out.md", "a/../../out.md", "/out.md", "C:/out.md", "..\\o.md"]
)
def test_a_zip_with_a_path_that_leaves_it_is_refused_whole(bring, path):
    assert "leaves the project" in bring(zipped({"story.md": "#", path: "x"}), refused=True)


def test_other_faulty_zips_are_refused_whole(bring):
    link = zipfile.ZipInfo("build")
    link.external_attr = 0o120777 << 16
    big = {f"build/{n}.md": bytes(1024 * 1024) for n in range(100)}
    for data, cause in [
        (zipped({"story.md": "#", **big}), "over 100 MB"),
        (zipped({"story.md": "#", link: "elsewhere"}), "is a link"),
        (zipped({"story.md": "#", "STORY.md": "#"}), "twice"),
        (zipped({"a/story.md": "#", "b/story.md": "#"}), "several projects"),
        (zipped({"photo.jpg": "#"}), "no project"),
        (zipped({"story.md": "#"})[:-9], "damaged zip"),
    ]:
        assert cause in bring(data, "in.zip", refused=True)


def test_a_zip_from_korean_windows_or_macos(shop, bring):
    files = {"XXXX\\story.md": "# T", "__MACOSX/XXXX/._story.md": "", "XXXX/.chillbi/lock": ""}
    imported = bring(zipped(files).replace(b"XXXX", "등대".encode("cp949")))
    assert imported["project"] == "등대"
    assert any("read as cp949" in note for note in imported["notes"])
    assert [path.name for path in shop.root.iterdir()] == ["story.md"]


def test_a_markdown_export_cannot_leave_the_project(shop, bring):
    data = exported(shop, "markdown", "out.md").replace(b"## characters.md", b"## ../out.md")
    assert "leaves the project" in bring(data, "in.md", refused=True)


def test_a_lone_keyword_book(shop, bring):
    book, entries = shop.read(BOOK), shop.entries()
    assert bring(book.encode("utf-16"), "book.md")["format"] == "keyword_book"
    assert shop.entries() == entries


def test_a_card_becomes_a_project(shop, bring):
    notes = "\n".join(bring(CARD)["notes"])
    assert shop.entries() == IN_BOOK
    prompt = "# Description\n미라 keeps the light.\n\n# Personality\nDry."
    assert shop.get_prompt()["content"] == prompt
    assert shop.start_session(session="s")["prologue"] == "미라 looks at Player."
    assert shop.get_start_set(start_set="greeting-2")["prologue"] == "Go away."
    for title, trait in [("Lighthouse", "secondary"), ("Gulls", "regex"), ("Fog", "being const")]:
        assert f"'{title}': Crack cannot express {trait}" in notes
    assert "tide" not in notes  # `use_regex` alone means nothing


def test_an_export_gives_back_what_crack_cannot_express(shop, bring):
    bring(CARD)
    data = exported(shop, "card")["data"]
    for name in DATA.keys() - {"character_book"}:
        assert data[name] == DATA[name]
    entries = sorted(data["character_book"]["entries"], key=lambda each: -each["insertion_order"])
    for given, back in zip(LORE, entries, strict=True):
        assert given.items() <= back.items()

    shop.update_prompt(content="Rewritten.")
    shop.update_keyword_entry(title="Gulls", keywords=["gull"], content="Quiet.")
    shop.delete_keyword_entry(title="tide")
    shop.reorder_keyword_entries(titles=["Gulls"])
    data = exported(shop, "card")["data"]
    assert (data["description"], data["personality"]) == ("Rewritten.", "")
    gulls, lighthouse, *hidden = data["character_book"]["entries"]
    assert (gulls["keys"], gulls["content"]) == (["gull", "/gull+s?/i"], "Quiet.")
    assert gulls["insertion_order"] > lighthouse["insertion_order"]
    assert [each["comment"] for each in hidden] == ["Fog", "Cave"]


@pytest.mark.parametrize("book", [None, {}, {"entries": None}, {"entries": [{"keys": None}]}])
def test_v1_is_flat_and_a_book_may_lack_anything(shop, bring, book):
    bring({"name": "Old", "description": "Flat.", "first_mes": None, "character_book": book})
    assert (shop.get_prompt()["content"], shop.entries()) == ("Flat.", [])


@pytest.mark.parametrize("how", [("add_text", False), ("add_text", True), ("add_itxt", True)])
def test_in_a_png_ccv3_wins_however_it_is_stored(bring, how):
    v3 = {"spec": "chara_card_v3", "data": DATA | {"name": "셋"}}
    assert bring(picture(ccv3=(v3, *how), chara=(CARD, *how)))["title"] == "셋"
    assert bring(picture(chara=(CARD, *how)))["title"] == "미라"


def test_a_png_card_keeps_its_picture_and_a_new_one_gets_the_pets(shop, bring):
    entries, prompt = shop.entries(), shop.get_prompt()["content"]
    bring(exported(shop, "card", "out.png"))  # its card comes after the image data
    assert (shop.entries(), shop.get_prompt()["content"]) == (entries, prompt.strip())

    bring(picture(chara=(CARD, "add_text", False)))
    with Image.open(io.BytesIO(exported(shop, "card", "out.png"))) as image:
        assert image.getpixel((0, 0)) == (255, 0, 0)
        specs = {
            key: json.loads(base64.b64decode(text))["spec"] for key, text in image.text.items()
        }
    assert specs == {"chara": "chara_card_v2", "ccv3": "chara_card_v3"}


def test_charx(bring):
    assert bring(zipped({"card.json": json.dumps(CARD)}), "in.charx")["title"] == "미라"


def test_world_info_in_and_out(shop, bring):
    entries = {
        "0": {"uid": 0, "key": ["b"], "content": "B", "comment": "", "order": 1, "sticky": 2},
        "1": {"uid": 1, "key": ["a"], "content": "A", "comment": "b", "order": 9},
        "2": {"uid": 2, "key": ["c"], "content": "C", "comment": "Off", "disable": True},
    }
    assert bring(json.dumps({"entries": entries}).encode("utf-16"))["format"] == "world_info"
    assert shop.entries() == [("b (2)", ["a"], "A"), ("b", ["b"], "B")]
    back = {each["content"]: each for each in exported(shop, "world_info")["entries"].values()}
    assert (back["B"]["sticky"], back["A"]["order"], back["C"]["disable"]) == (2, 9, True)
    assert back["A"]["position"] == 0

    bring(CARD)
    bring(exported(shop, "world_info"))
    assert shop.entries() == IN_BOOK
    assert exported(shop, "card")["data"]["character_book"]["entries"][0]["secondary_keys"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"name": ', "not valid JSON"),
        (b"", "is empty"),
        ({"name": "a-package", "description": "Not a card."}, "neither a Character Card"),
        ({"entries": [1]}, "list or an object of entries"),
        (picture(), "no card in it"),
        (picture()[:-20], "cut short"),
        (png.with_cards(picture(), {"chara": b"{"}), "not valid JSON"),
    ],
    ids=range(7),
)
def test_what_cannot_be_imported_is_named(bring, content, cause):
    assert cause in bring(content, refused=True)


@posix_only
def test_a_link_takes_no_remote_caller_out_of_the_stories_folder(shop, home, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside" / "private.md").write_bytes(b"x")
    (shop.root / "link").symlink_to(tmp_path / "outside")
    remote = Workshop(Context(home, remote=True))
    assert "Over HTTP" in remote.refusal("export_story", path="sample/link/o.zip", format="zip")
    assert b"private.md" not in exported(remote, "zip", "out.zip")


@posix_only
def test_an_export_names_what_it_leaves_out(shop, tmp_path):
    (shop.root / BOOK).rename(tmp_path / "book.md")
    (shop.root / BOOK).symlink_to(tmp_path / "book.md")
    for path, kind in [("o.zip", "zip"), ("o.md", "markdown")]:
        assert BOOK in shop.export_story(path=path, format=kind)["notes"][0]
    shop.create_start_set(start_set="night", prologue="Dark.", start_prompt="Its own.")
    assert "night" in shop.export_story(path="o.json", format="card")["notes"][-1]
    assert BOOK in shop.import_story(path="sample")["notes"][0]


def test_a_project_that_holds_a_card_is_not_taken_for_charx(shop, bring):
    files = {"story.md": "# Mine", "card.json": json.dumps(CARD)}
    assert bring(zipped(files), "in.zip")["title"] == "Mine"
