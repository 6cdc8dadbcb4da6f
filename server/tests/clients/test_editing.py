"""Editing JSON and TOML as text: the values change, and comments and layout stay."""

import json
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chillbi.agents.setup import jsonc, toml_text

COMMENTED = """\
// above
{
    "url": "https://example.com/*not a comment*/", // beside
    /* before */ "list": [
        1, // one
        2 // two
    ],
    "short": {"a": 1},
    "last": true // the end
}
"""
KEYS = st.sampled_from(["a", "b", "//", 'é"'])
VALUES = st.recursive(
    st.sampled_from([None, True, 1, "/* x", "// y"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)
OBJECTS = st.dictionaries(KEYS, VALUES, max_size=4)


def test_an_addition_follows_the_layout_and_its_removal_restores_the_text():
    before = jsonc.loads(COMMENTED)
    after = before | {"list": [1, 2, 3], "short": {"a": 1, "b": [2]}, "new": {"x": 1}}
    text = jsonc.updated(COMMENTED, after)
    assert text == (
        COMMENTED.replace("2 // two\n", "2, // two\n        3\n")
        .replace('{"a": 1}', '{"a": 1, "b": [2]}')
        .replace("true // the end\n", 'true, // the end\n    "new": {\n        "x": 1\n    }\n')
    )
    assert jsonc.updated(text, before) == COMMENTED


@settings(max_examples=80)
@given(OBJECTS, OBJECTS, st.randoms(use_true_random=False))
def test_any_change_keeps_every_comment(old, new, random):
    lines = json.dumps(old, indent=1).split("\n")
    endings = ["", "\n", " // c{}\n", " /* c{} */"]
    text = "".join(line + random.choice(endings).format(n) for n, line in enumerate(lines))
    changed = jsonc.updated(text, new)
    assert json.dumps(jsonc.loads(changed), sort_keys=True) == json.dumps(new, sort_keys=True)
    assert jsonc.comments(changed) == jsonc.comments(text)


@pytest.mark.parametrize("text", ['// one\n{"a": }', '{"a": 1}\n/* open', '{"a": 1,\n}'])
def test_a_fault_names_its_line(text):
    with pytest.raises(ValueError, match=r"line [12]"):
        jsonc.loads(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# only a comment\n",
        'servers = { a = { command = "a" } } # inline\n',
        'servers.a.command = "a" # dotted\n',
        '[servers]\n# none yet\n\n[servers.a]\ncommand = "a"\n\n# about b\n[b]\n',
    ],
)
def test_a_toml_table_comes_and_goes(text):
    added = toml_text.with_table(text, "servers", "ours", {"command": 'C:\\a "b"'})
    assert tomllib.loads(added)["servers"]["ours"] == {"command": 'C:\\a "b"'}
    removed = toml_text.without_table(added, "servers", "ours")
    assert removed.split() == text.split()


@pytest.mark.parametrize(
    "text",
    [
        "",
        "hooks = [] # none\n",
        '[[hooks]]\nby = "user" # mine\n',
        '[[hooks]]\nby = "user"\n\n# about a\n[a]\n\n# another\n[[hooks]]\nby = "user"\n',
    ],
)
def test_toml_entries_go_without_the_comments_after_them(text):
    later = "\n# about b\n[b]\nc = 1\n"
    added = toml_text.with_entries(text, "hooks", [{"by": "us"}, {"by": "us"}]) + later
    assert tomllib.loads(added)["hooks"][-2:] == [{"by": "us"}] * 2
    assert toml_text.without_entries(added, "hooks", lambda e: e["by"] == "us") == text + later
