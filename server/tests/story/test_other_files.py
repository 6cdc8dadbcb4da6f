"""Only a story's files go in and out, and an export replaces only an earlier export."""

import base64
import io
import json
import shutil
import zipfile

import pytest

from chillbi.core.context import Context
from tests.story.support import BOOK, PROMPT, Workshop, zipped
from tests.support import posix_only

SECRET = "hunter2"
FORMATS = ["zip", "markdown", "card", "card_png", "world_info"]
OTHERS = dict.fromkeys(
    [
        ".env",
        "notes.md",
        "build/.env",
        "build/secrets.txt",
        "build/deploy/prologue.md",
        "start-sets/night/keys.md",
        "config/auth.json",
        "exports/auth.json",
    ],
    f"# {SECRET}\nTOKEN={SECRET}\n",
)
STORY = {
    "Story.md.txt": "# Tale",
    "build/integrated-prompt.md": "Narrate.",
    "build/키워드북.md": "A misnamed book.",
    "start-sets/night/prologue.md": "Dark.",
    "start-sets/night/meta.md": "# Night",
}


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes().decode() for path in paths}


def source(kind, folder, files):
    """Return the arguments of import_story for these files as a folder, a zip or Markdown."""
    if kind == "folder":
        return {"path": str(fill(folder / "app", files))}
    if kind == "zip":
        data = zipped({f"app/{name}": text for name, text in files.items()})
        return {"content": base64.b64encode(data).decode(), "encoding": "base64"}
    blocks = (f"## {name}\n\n```markdown\n{text}\n```" for name, text in files.items())
    return {"content": "\n\n".join(["<!-- chillbi-story 1 -->", *blocks])}


def readable(result):
    """Return all the text in an export's result, unpacked."""
    texts = [json.dumps(result)]
    if result.get("format") == "zip":
        with zipfile.ZipFile(io.BytesIO(base64.b64decode(result["content"]))) as archive:
            texts += [archive.read(name).decode() for name in archive.namelist()]
    elif result.get("format") == "card_png":
        chunk = base64.b64decode(result["content"]).split(b"tEXtchara\0")[1].split(b"tEXt")[0]
        texts.append(base64.b64decode(chunk[:-8]).decode())
    return "\n".join(texts)


@pytest.mark.parametrize("kind", ["folder", "zip", "markdown"])
def test_a_program_with_a_build_folder_is_no_story(empty, tmp_path, kind):
    assert "no project" in empty.refusal("import_story", **source(kind, tmp_path, OTHERS))
    assert empty.list_projects()["projects"] == []


@pytest.mark.parametrize("kind", ["folder", "zip", "markdown"])
def test_an_import_takes_the_story_s_files_and_names_the_rest(empty, tmp_path, kind):
    [note] = empty.import_story(**source(kind, tmp_path, STORY | OTHERS))["notes"]
    assert {name: text.strip() for name, text in files_in(empty.root).items()} == STORY
    assert all(f"'{name}'" in note for name in (".env", "build/secrets.txt", "config/"))


def test_a_story_is_found_below_a_program_s_build_folder(empty, tmp_path):
    files = {"build/app.js": SECRET, "tale/story.md": "# Tale"}
    assert empty.import_story(**source("zip", tmp_path, files))["title"] == "Tale"
    assert files_in(empty.root) == {"story.md": "# Tale"}


def test_a_list_of_variables_is_no_lorebook(empty):
    variables = json.dumps([{"key": "API_KEY", "value": SECRET, "enabled": True}])
    assert "no lorebook" in empty.refusal("import_story", content=variables)


@pytest.mark.parametrize("kind", FORMATS)
def test_other_files_in_a_project_stay_there_and_are_not_exported(shop, kind):
    before = files_in(fill(shop.root, OTHERS))
    text = readable(shop.export_story(format=kind))
    assert SECRET not in text
    assert "fridge" in text
    assert ("build/secrets.txt" in text) == (kind in ("zip", "markdown"))
    assert files_in(shop.root) == before


def test_a_program_that_was_imported_before_still_opens(shop):
    fill(shop.stories / "app", OTHERS)
    shop.switch_project(project_name="app")
    assert "no project" in shop.refusal("export_story", format="zip")
    shop.update_prompt(content="Narrate.")
    assert files_in(shop.root) == OTHERS | {PROMPT: "Narrate."}


@posix_only
@pytest.mark.parametrize("file", ["story.md", PROMPT, "build/prologue.md", "build"])
@pytest.mark.parametrize("inside", [False, True])
def test_no_export_follows_a_link_out_of_the_story(shop, tmp_path, file, inside):
    root = shop.root
    private = (root if inside else tmp_path) / "private"
    shutil.copytree(root / "build", private)
    (private / "prologue.md").write_text(f"# {SECRET}", encoding="utf-8")
    (root / file).rename(tmp_path / "moved")
    (root / file).symlink_to(private if file == "build" else private / "prologue.md")
    for kind in FORMATS:
        result = shop.tools["export_story"].run(shop.ctx, {"format": kind}).data
        assert SECRET not in readable(result), kind
    assert "Put a copy in the link's place" in shop.refusal("export_story", format="card")


@posix_only
def test_a_link_between_a_story_s_own_files_is_exported_as_a_copy(shop):
    (shop.root / "build/keyword-book-unsafe.md").symlink_to("keyword-book.md")
    book = shop.read(BOOK)
    shop.import_story(content=shop.export_story(format="zip")["content"], encoding="base64")
    assert shop.read("build/keyword-book-unsafe.md") == book


@posix_only
def test_no_tool_reads_or_writes_a_key_through_a_link(shop, tmp_path):
    key = fill(tmp_path, {"id_rsa": SECRET}) / "id_rsa"
    (shop.root / "story.md").unlink()
    (shop.root / "story.md").symlink_to(key)
    assert "Remove the link" in shop.refusal("get_prompt", target="story")
    assert "Remove the link" in shop.refusal("update_prompt", target="story", content="Oops.")
    assert key.read_bytes() == SECRET.encode()


@pytest.mark.parametrize(
    ("name", "kind", "data"),
    [
        ("auth.json", "card", b'{"token": "hunter2"}'),
        ("mira.json", "card", b'{"spec": "chara_card_v2", "data": {"name": "Mira"}}'),
        ("mine.md", "markdown", b"Precious."),
        ("empty.zip", "zip", b""),
    ],
)
def test_overwrite_replaces_no_other_file(shop, tmp_path, name, kind, data):
    (target := tmp_path / name).write_bytes(data)
    reason = shop.refusal("export_story", path=str(target), format=kind, overwrite=True)
    assert "never replaced" in reason
    assert (target.read_bytes(), shop.list_backups()["backups"]) == (data, [])


def test_an_export_that_was_edited_is_the_user_s(shop, tmp_path):
    shop.export_story(path=str(target := tmp_path / "out.md"))
    target.write_bytes(edited := target.read_bytes().replace(b"fridge", b"freezer"))
    assert "never replaced" in shop.refusal("export_story", path=str(target), overwrite=True)
    assert target.read_bytes() == edited


def test_an_export_never_becomes_one_of_a_project_s_files(shop):
    for path in (f"sample/{BOOK}", "sample/build/keyword-book-safe.md"):
        assert "own files" in shop.refusal("export_story", path=path, overwrite=True)
    assert "ends in .zip" in shop.refusal("export_story", path="out.md", format="zip")


@pytest.mark.parametrize(
    ("name", "kind"), [("o.zip", "zip"), ("o.md", "markdown"), ("o.json", "card")]
)
def test_a_replaced_export_is_restored_to_its_place(shop, tmp_path, name, kind):
    target = tmp_path / name
    where = {"path": str(target), "format": kind}
    shop.export_story(**where)
    first = target.read_bytes()
    shop.update_prompt(content="Rewritten.")
    assert "overwrite=true" in shop.refusal("export_story", **where)
    backup = shop.export_story(overwrite=True, **where)["backup"]
    second = target.read_bytes()
    assert shop.list_backups()["backups"][0] == {"backup": backup, "files": [str(target)]}
    restored = shop.restore_backup(backup=backup)
    assert (target.read_bytes(), restored["restored"]) == (first, [str(target)])
    assert shop.export_story(format="zip")["notes"] == []
    shop.restore_backup(backup=restored["backup"])
    assert target.read_bytes() == second != first


def test_restoring_an_export_is_held_to_the_same_rules(shop, home, tmp_path):
    shop.export_story(path=str(target := tmp_path / "out.md"))
    backup = shop.export_story(path=str(target), overwrite=True)["backup"]
    remote = Workshop(Context(home, remote=True))
    assert "Over HTTP" in remote.refusal("restore_backup", backup=backup)
    target.write_bytes(b"Mine now.")
    assert "never replaced" in shop.refusal("restore_backup", backup=backup)
    target.unlink()
    (shop.stories / ".chillbi" / "exports.sha256").unlink()  # as for a project from someone else
    assert "no export from this" in shop.refusal("restore_backup", backup=backup)
    assert not target.exists()


def test_an_older_release_s_backup_of_a_replaced_file_is_kept_out_of_exports(shop):
    fill(shop.root / ".chillbi/history/20260101-000000-001", {"exports/auth.json": SECRET})
    shop.restore_backup(backup="20260101-000000-001")
    assert shop.read("exports/auth.json") == SECRET
    assert SECRET not in readable(shop.export_story(format="zip"))
