import shutil
import subprocess
import sys

import pytest
from PIL import Image, ImageDraw, ImageFilter

from chillbi.sprites.library import rig_for, source_for
from chillbi.sprites.source import GAZES, MOODS, POSES
from tests.packs import made
from tests.support import BROKEN_EXIF

PX = 96
ROWS = {
    "calm": 0,
    "dragged_right": 1,
    "dragged_left": 2,
    "speaking": 3,
    "done": 4,
    "failed": 5,
    "needs_you": 6,
    "working": 7,
    "thinking": 8,
}


@pytest.fixture
def sheet_source(home, codex):
    def make(art=None, **fields):
        made.pack(codex / "cat", art, **fields)
        return source_for(home, "pack_cat")

    return make


@pytest.fixture
def picture_source(add, home, tmp_path):
    def make(image=None, name="cat.png", **options):
        (image or made.picture()).save(tmp_path / name, **options)
        return source_for(home, add(tmp_path / name))

    return make


def cells(clip):
    return [made.cell_shown(frame.image) for frame in clip]


def middle(image):
    return image.getpixel((PX // 2, PX * 6 // 10))


def is_default(home, image):
    return image == source_for(home, None).portrait(image.width)


@pytest.mark.parametrize("shape", made.SHAPES)
def test_every_shape_installs_and_plays_each_activity_on_its_row(add, home, tmp_path, shape):
    source = source_for(home, add(made.SHAPES[shape](tmp_path)))
    assert made.cell_shown(source.portrait(PX)) == (0, 0)
    for pose, row in ROWS.items():
        assert {cell[0] for cell in cells(source.clip(pose, PX))} == {row}, pose
        assert made.cell_shown(source.still(pose, PX))[0] == row


def test_counts_and_times_come_from_the_table_though_every_cell_is_full(sheet_source):
    source = sheet_source()
    assert [len(source.clip(pose, PX)) for pose in ROWS] == [6, 8, 8, 4, 5, 8, 6, 6, 6]
    assert [frame.ms for frame in source.clip("working", PX)] == [120] * 5 + [220]


def test_blank_cells_never_make_the_pet_vanish(sheet_source):
    source = sheet_source(made.small_sheet(rows=11, blank=(8, 9, (0, 0), (7, 4), (7, 5))))
    working = source.clip("working", PX)
    assert (cells(working)[-1], working[-1].ms) == ((7, 3), 120 + 120 + 220)
    assert {row for row, _ in cells(source.clip("thinking", PX))} == {0}
    assert made.cell_shown(source.gaze(0, PX)) == made.cell_shown(source.portrait(PX)) == (0, 1)


def test_only_version_2_looks_around(sheet_source):
    source = sheet_source(made.small_sheet(rows=11))
    assert source.follows_pointer
    looks = [made.cell_shown(source.gaze(way, PX)) for way in range(GAZES)]
    assert looks == [(row, column) for row in (9, 10) for column in range(8)]
    plain = sheet_source(spriteVersionNumber=2)
    assert not plain.follows_pointer
    assert made.cell_shown(plain.gaze(5, PX)) == (0, 0)


def test_the_window_plays_a_sheets_walking_and_gaze_rows(sheet_source, home):
    sheet_source(made.small_sheet(rows=11))
    rig = rig_for(home, "pack_cat", PX)
    for pose, row in (("walking_right", 1), ("walking_left", 2)):
        assert {made.cell_shown(rig.draw(step.look))[0] for step in rig.clip(pose).loop} == {row}
    assert made.cell_shown(rig.draw(rig.gazing(rig.clip("calm").still, 1, 0))) == (9, 4)


@pytest.mark.parametrize("kind", ["glow", "photograph", "backdrop"])
def test_a_picture_has_soft_edges_in_the_window(picture_source, home, kind):
    picture_source(
        {
            "glow": made.picture().filter(ImageFilter.GaussianBlur(8)),
            "photograph": Image.linear_gradient("L"),
            "backdrop": made.picture(ground="white").convert("RGB"),
        }[kind]
    )
    rig = rig_for(home, "pack_cat", PX)
    levels = rig.draw_staged(rig.clip("calm").still, shadow=False).getchannel("A").histogram()
    assert sum(levels[20:236]) > (1000 if kind == "glow" else 40)


def test_a_sheet_with_its_own_signs_gets_no_more(sheet_source):
    corner = (PX * 17 // 100, PX * 7 // 100)
    assert sheet_source().still("done", PX).getpixel(corner)[3] == 255
    assert sheet_source(ownSigns=True).still("done", PX).getpixel(corner)[3] == 0


@pytest.mark.parametrize("kind", ["sheet", "picture"])
def test_every_pose_keeps_the_contract(sheet_source, picture_source, home, kind):
    frantic = {"idle": {"frames": [0, 1], "fps": 60}}
    source = sheet_source(animations=frantic) if kind == "sheet" else picture_source()
    assert source.portrait(100).getbbox()[3] in range(93, 96)
    for pose in POSES:
        clip = source.clip(pose, PX, ["honey_glaze"]) if pose in ROWS else []
        for image in [source.still(pose, PX), *(frame.image for frame in clip)]:
            assert (image.mode, image.size, middle(image)[3]) == ("RGBA", (PX, PX), 255), pose
    rig = rig_for(home, "pack_cat", PX)
    for pose in (*MOODS, "stressed", "done", "failed", "asleep"):
        loop = rig.clip(pose).loop
        assert sum(step.seconds for step in loop) / len(loop) >= (5 if pose == "asleep" else 0.4)
    assert len({middle(source.still(mood, PX)) for mood in MOODS}) == len(MOODS)
    with pytest.raises(ValueError, match="no pose"):
        source.clip("dancing", PX)


def test_a_mood_uses_its_own_picture_or_else_a_filter(picture_source, tmp_path):
    made.picture("#2060F0").save(tmp_path / "cat_happy.png")
    source = picture_source()
    assert middle(source.still("calm", PX)) == (0xE0, 0x80, 0x30, 255)
    assert middle(source.still("happy", PX)) == (0x20, 0x60, 0xF0, 255)
    assert middle(source.still("done", PX)) == (0x20, 0x60, 0xF0, 255)
    red, _, blue, _ = middle(source.still("lonely", PX))
    assert 0x30 < blue < red < 0xE0


def test_toppings_lie_on_top_of_a_picture(picture_source):
    source = picture_source()
    plain, dressed = source.still("calm", PX), source.still("calm", PX, ["matcha_powder"])
    assert (middle(dressed), dressed.getbbox()) == (middle(plain), plain.getbbox())
    red, green, _, _ = dressed.getpixel((PX // 2, PX // 4))
    assert green > red


def test_a_plain_backdrop_goes_and_a_white_belly_stays(picture_source):
    image = made.picture(ground="white")
    ImageDraw.Draw(image).ellipse((90, 90, 150, 170), "white")
    portrait = picture_source(image.convert("RGB"), "cat.jpg").portrait(PX)
    left, top, _, _ = portrait.getbbox()
    assert portrait.getpixel((left + 7, top + 7))[3] == 0
    assert min(middle(portrait)) > 245


def test_a_photograph_stands_upright(picture_source):
    exif = Image.Exif()
    exif[0x0112] = 6  # turned a quarter
    wide = Image.linear_gradient("L").resize((1200, 600))
    left, top, right, bottom = picture_source(wide, "me.jpg", exif=exif).portrait(PX).getbbox()
    assert bottom - top > 1.8 * (right - left)


@pytest.mark.parametrize("exif", BROKEN_EXIF)
def test_a_picture_with_broken_exif_is_shown(picture_source, exif):
    assert picture_source(made.picture(), "me.webp", exif=exif).portrait(PX).getbbox()


@pytest.mark.parametrize(
    "image",
    [
        Image.new("RGB", (1, 1), "red"),
        Image.new("RGB", (2000, 2), "red"),
        made.picture("#FFFFFFC0"),
        made.picture(size=16).quantize(),
        Image.new("I;16", (99, 99), 30_000),
    ],
    ids=["dot", "hairline", "ghost", "palette", "16-bit"],
)
def test_odd_pictures_still_show(picture_source, home, image):
    source = picture_source(image)
    assert not is_default(home, source.portrait(PX))
    assert all(source.clip(pose, PX, ["honey_glaze"]) for pose in ("calm", "working", "hiding"))


def test_damaged_or_vanished_art_looks_like_the_default(sheet_source, home, codex):
    damaged = sheet_source(made.small_sheet()[:200])
    assert is_default(home, damaged.portrait(PX))
    source = sheet_source()
    shutil.rmtree(codex / "cat")
    assert source.clip("calm", PX) == source_for(home, None).clip("calm", PX)
    assert is_default(home, source_for(home, "pack_cat").portrait(PX))


def test_the_cache_mends_itself_and_follows_the_sheet(sheet_source, home):
    assert cells(sheet_source().clip("calm", PX))[0] == (0, 0)
    for path in (home / "pack-cache").iterdir():
        path.write_bytes(path.read_bytes()[:100])
    assert cells(source_for(home, "pack_cat").clip("calm", PX))[0] == (0, 0)
    changed = sheet_source(made.small_sheet(blank=((0, 0),)))
    assert cells(changed.clip("calm", PX))[0] == (0, 1)
    assert len(list((home / "pack-cache").glob("*.cells"))) == 1


def test_a_pack_shows_where_nothing_can_be_cached(sheet_source, home):
    made.write(home, {"pack-cache": b"in the way"})
    assert cells(sheet_source().clip("working", PX))[0] == (7, 0)


def test_the_first_frame_loads_no_decoder_and_no_drawing_code(add, tmp_path):
    add(made.pack(tmp_path / "cat"))
    script = """
import sys
from chillbi.system.home import find_home
from chillbi.sprites.library import rig_for, source_for
assert source_for(find_home(), "pack_cat").portrait(64).getpixel((32, 40)) == (20, 30, 131, 255)
assert not {"PIL.WebPImagePlugin", "chillbi.sprites.draw", "subprocess"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_cutting_a_portrait_loads_only_the_decoders_that_it_may_use(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "chillbi.sprites.packs.cutter", "portrait"]
    done = subprocess.run([*command, made.pack(tmp_path / "cat")], capture_output=True, check=True)
    assert b"WebPImagePlugin" in done.stderr
    assert b"PdfParser" not in done.stderr
