"""Each tool's annotations are true of what it does to the files."""

import json

from chillbi.rules.game.gacha import Owned
from chillbi.toolsets import TOOLSETS, build_service
from tests.release.test_promises import ENTRY, sample_calls

# A window writes to the home by itself, at any time.
NOT_CALLED = {"open_pet_window"}
REPLACING = [
    ("batch_import_keywords", {"entries": [ENTRY]}),
    ("update_keyword_entry", ENTRY | {"content": "It slams."}),
    ("merge_lorebook", {"content": json.dumps([ENTRY]), "overwrite": True}),
    ("rename_keyword_entry", {"title": "Door", "new_title": "Hatch"}),
    ("update_scenes", {"scenes": []}),
    ("start_session", {"session": "two", "persona_body": "A baker."}),
    ("start_session", {"session": "two"}),
    ("export_story", {"path": "out.md"}),
    ("export_story", {"path": "out.md", "overwrite": True}),
]


def stored(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in paths if path.name.split(".")[-1] != "lock"}


def observe(ctx, folder):
    """Call every tool. Yield its name, its hints, the files that changed, and those of a repeat."""
    tools = build_service(TOOLSETS, ctx).tools
    with ctx.change() as change:  # duplicates, for crumbs to spend
        change.collection["inventory"]["toast"] = Owned(
            count=200, nickname=None, first_rolled_at=None
        )

    def changes(name, arguments):
        before = stored(folder)
        result = tools[name].run(ctx, arguments)
        assert not result.is_error, (name, result.data)
        after = stored(folder)
        return {path for path in before | after if before.get(path) != after.get(path)}

    def calls():
        yield from sample_calls(folder, "toast")
        yield from REPLACING
        backups = tools["list_backups"].run(ctx, {}).data["backups"]
        yield "restore_backup", {"backup": backups[1]["backup"]}

    called = set()
    for name, arguments in calls():
        if name not in NOT_CALLED:
            called.add(name)
            hints, changed = tools[name].annotations, changes(name, arguments)
            yield (
                name,
                hints,
                changed,
                changes(name, arguments) if hints["idempotentHint"] else set(),
            )
    assert called | NOT_CALLED == set(tools)


def test_a_read_only_tool_changes_no_file(ctx, tmp_path):
    calls = observe(ctx, tmp_path)
    wrong = {name for name, hints, changed, _ in calls if hints["readOnlyHint"] and changed}
    assert wrong == set()


def test_a_tool_is_destructive_exactly_if_it_replaces_or_deletes_a_story_s_text(ctx, tmp_path):
    declared, seen = set(), set()
    for name, hints, changed, _ in observe(ctx, tmp_path):
        if hints["destructiveHint"] and any("stories" in path.parts for path in changed):
            declared.add(name)
        if any({"history", "trash"} & set(path.parts) for path in changed):
            seen.add(name)
    assert "export_story" in seen
    assert seen == declared


def test_repeating_an_idempotent_tool_changes_no_story_again(ctx, tmp_path):
    repeats = ((name, path) for name, _, _, again in observe(ctx, tmp_path) for path in again)
    assert [name for name, path in repeats if "stories" in path.parts] == []
