"""`jsontext` agrees with `json`, and refuses what strict JSON cannot hold."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chillbi import jsontext

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e300, 1e300) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=10,
)
SPACE = st.text(" \t\r\n", max_size=2)


@given(VALUES, SPACE, SPACE)
def test_it_writes_and_reads_what_json_does(value, before, after):
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    assert jsontext.encode(value) == text.encode()
    assert jsontext.decode(before + text + after) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Expecting value"),
        ("{} {}", "Extra data"),
        ("{}\u00a0", "Extra data"),
        ('"\x01"', "control character"),
        ("[NaN]", "not a finite number"),
        ("-1e999", "not a finite number"),
        ("1" * 5000, "digits"),
        ("[" * 1_000_000, "too deeply"),
    ],
    ids=lambda part: ascii(part[:12]),
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        jsontext.decode(text)


def test_what_json_cannot_hold_is_not_written():
    with pytest.raises(ValueError, match="Out of range"):
        jsontext.encode([float("nan")])
    with pytest.raises(TypeError, match="set is not JSON"):
        jsontext.encode([{1}])
