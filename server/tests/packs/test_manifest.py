import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from chillbi.errors import Refusal
from chillbi.packs import PACK_PREFIX
from chillbi.packs.ids import folder_name_of, id_of, plain_name
from chillbi.packs.manifest import read_pack
from chillbi.packs.sheets import ROWS, VERSION_1, find_grid, read_animations
from chillbi.store import catalog
from chillbi.store.headers import image_size
from chillbi.tools.collection import ID_PATTERN
from tests.packs import made

STANDARD_WAVE = [(24, 140), (25, 140), (26, 140), (27, 280)]


@given(st.text() | st.text("ab-_ A1", max_size=50))
def test_any_name_gives_a_valid_id(name):
    assert re.fullmatch(ID_PATTERN, id_of(name))
    assert folder_name_of(id_of(name)) in (name, None)
    numbered = f"{plain_name(name)}-999"
    assert folder_name_of(id_of(numbered)) == numbered


def test_names_that_read_alike_keep_apart():
    names = ["my-cat", "my_cat", "My Cat", "고양이", "강아지", "x" * 50, "x" * 51, "mochi"]
    assert len(set(map(id_of, names))) == len(names)
    assert not any(id_.startswith(PACK_PREFIX) for id_ in catalog.characters())


def test_ids_are_permanent():
    assert id_of("my-cat") == "pack_my_cat"
    assert id_of("Café Cat") == "pack_cafe_cat__e61a100f"
    assert id_of("고양이") == id_of(unicodedata.normalize("NFD", "고양이")) == "pack___c4e4387f"
    assert plain_name("AUX") == "pet-aux"


@pytest.mark.parametrize(
    ("mode", "kind", "options"),
    [
        ("RGBA", "PNG", {}),
        ("P", "GIF", {}),
        ("RGB", "WEBP", {}),
        ("RGBA", "WEBP", {}),
        ("RGBA", "WEBP", {"lossless": True}),
    ],
)
def test_a_header_gives_the_size(tmp_path, mode, kind, options):
    Image.new(mode, (517, 263)).save(tmp_path / "image", kind, **options)
    with (tmp_path / "image").open("rb") as file:
        assert image_size(file, "image") == (517, 263)


@pytest.mark.parametrize(
    ("size", "frame", "grid"),
    [
        ((1536, 1872), None, (8, 9, 192, 208)),
        ((1536, 2288), {"width": 192, "height": 208, "columns": 8, "rows": 9}, (8, 11, 192, 208)),
        ((768, 1144), {"width": 192, "height": 208}, (8, 11, 96, 104)),
        ((1536, 1872), {"width": 96, "height": 104}, (8, 9, 192, 208)),
        ((1536, 1872), {"width": 384, "height": 104, "columns": 4, "rows": 18}, (4, 18, 384, 104)),
        ((384, 576), {"width": "64", "height": 64.0}, (6, 9, 64, 64)),
    ],
)
def test_the_grid_comes_from_the_image(size, frame, grid):
    assert find_grid("sheet", size, frame) == grid


@pytest.mark.parametrize("frame", [None, {"width": 0, "height": 0}, {"width": 1, "height": 1}, []])
def test_a_sheet_that_fits_no_grid(frame):
    with pytest.raises(Refusal, match="800x900, which fits no grid"):
        find_grid("sheet", (800, 900), frame)


@pytest.mark.parametrize(
    ("stated", "steps"),
    [
        (None, STANDARD_WAVE),
        ({"waving": {"frames": [3, 1], "fps": 4}}, [(3, 250), (1, 250)]),
        ({"waving": {"row": 2, "frames": 2}}, [(16, 140), (17, 280)]),
        ({"waving": {"row": 2, "frames": [1, 0]}}, [(17, 140), (16, 280)]),
        ({"waving": {"row": 2, "frames": [17, 16]}}, [(17, 140), (16, 280)]),
        ({"waving": {"durations": [90, 500]}}, [(24, 90), (25, 500)]),
        ({"wave": 1}, [(24, 280)]),
        ({"waving": [5], "wave": [6]}, [(5, 280)]),
        ([{"name": "Waving", "frame_count": 1, "fps": 1000}], [(24, 40)]),
    ],
)
def test_shapes_of_animations(stated, steps):
    animations, notes = read_animations(stated, VERSION_1)
    assert (list(animations["waving"]), notes) == (steps, [])


@pytest.mark.parametrize("entry", [[], [72], [-1], ["a.png"], 0, 9, True, {"row": 9}, "fast"])
def test_an_animation_that_is_not_understood_plays_the_table(entry):
    animations, (note,) = read_animations({"waving": entry}, VERSION_1)
    assert list(animations["waving"]) == STANDARD_WAVE
    assert "not understood" in note


KEYS = st.sampled_from([*ROWS, "frames", "row", "fps", "durations", "name"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(VALUES)
def test_any_animations_stay_on_the_sheet(stated):
    for steps in read_animations(stated, VERSION_1)[0].values():
        assert steps
        assert all(0 <= cell < 72 and 40 <= ms <= 10_000 for cell, ms in steps)


def test_names_are_one_short_printable_line(tmp_path):
    folder = made.pack(tmp_path / "cat")
    text = '{"display_name": "\\u001b[31mA\\nB\\ud800", "description": "%s"}'
    (folder / "pet.json").write_text(text % ("long " * 999), encoding="utf-16")
    pack = read_pack(folder)
    assert (pack.name, len(pack.description)) == ("A B?", 200)


def test_a_name_falls_back_to_the_id_and_then_the_folder(tmp_path):
    assert read_pack(made.pack(tmp_path / "a", id=7, displayName=" ")).name == "7"
    assert read_pack(made.pack(tmp_path / "b", id=None, spritesheetPath=None)).name == "b"
