import shutil
import subprocess
import sys
from math import cos, sin, tau

import pytest
from PIL import Image, ImageDraw, ImageFilter

from chillbi.poses import GAZES, MOODS, POSES
from chillbi.sprites.library import portrait_for, rig_for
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
def sheet_rig(home, codex):
    def make(art=None, **fields):
        made.pack(codex / "cat", art, **fields)
        return rig_for(home, "pack_cat", PX)

    return make


@pytest.fixture
def picture_rig(add, home, tmp_path):
    def make(image=None, name="cat.png", **options):
        (image or made.picture()).save(tmp_path / name, **options)
        return rig_for(home, add(tmp_path / name), PX)

    return make


def cells(rig, pose):
    return [made.cell_shown(rig.draw(frame.look)) for frame in rig.clip(pose).loop]


def gaze(rig, direction):
    angle = tau * direction / GAZES
    return made.cell_shown(rig.draw(rig.gazing(rig.clip("calm").still, sin(angle), -cos(angle))))


def portrait(home, px=PX):
    return portrait_for(home, "pack_cat", px)


def middle(image):
    return image.getpixel((PX // 2, PX * 6 // 10))


def is_default(home, image):
    return image == portrait_for(home, None, image.width)


@pytest.mark.parametrize("shape", made.SHAPES)
def test_every_shape_installs_and_plays_each_activity_on_its_row(add, home, tmp_path, shape):
    pack_id = add(made.SHAPES[shape](tmp_path))
    rig = rig_for(home, pack_id, PX)
    assert made.cell_shown(portrait_for(home, pack_id, PX)) == (0, 0)
    for pose, row in ROWS.items():
        assert {cell[0] for cell in cells(rig, pose)} == {row}, pose
        assert made.cell_shown(rig.still(pose))[0] == row


def test_counts_and_times_come_from_the_table_though_every_cell_is_full(sheet_rig):
    rig = sheet_rig()
    assert [len(rig.clip(pose).loop) for pose in ROWS] == [6, 8, 8, 4, 5, 8, 6, 6, 6]
    assert [frame.seconds for frame in rig.clip("working").loop] == [0.12] * 5 + [0.22]


def test_blank_cells_never_make_the_pet_vanish(sheet_rig, home):
    rig = sheet_rig(made.small_sheet(rows=11, blank=(8, 9, (0, 0), (7, 4), (7, 5))))
    assert cells(rig, "working")[-1] == (7, 3)
    assert rig.clip("working").loop[-1].seconds == pytest.approx(0.12 + 0.12 + 0.22)
    assert {row for row, _ in cells(rig, "thinking")} == {0}
    assert gaze(rig, 0) == made.cell_shown(portrait(home)) == (0, 1)


def test_only_version_2_looks_around(sheet_rig):
    rig = sheet_rig(made.small_sheet(rows=11))
    assert rig.follows_pointer
    looks = [gaze(rig, way) for way in range(GAZES)]
    assert looks == [(row, column) for row in (9, 10) for column in range(8)]
    plain = sheet_rig(spriteVersionNumber=2)
    assert not plain.follows_pointer


def test_the_window_plays_a_sheets_walking_and_gaze_rows(sheet_rig, home):
    sheet_rig(made.small_sheet(rows=11))
    rig = rig_for(home, "pack_cat", PX)
    for pose, row in (("walking_right", 1), ("walking_left", 2)):
        assert {made.cell_shown(rig.draw(step.look))[0] for step in rig.clip(pose).loop} == {row}
    assert made.cell_shown(rig.draw(rig.gazing(rig.clip("calm").still, 1, 0))) == (9, 4)


@pytest.mark.parametrize("kind", ["glow", "photograph", "backdrop"])
def test_a_picture_has_soft_edges_in_the_window(picture_rig, home, kind):
    picture_rig(
        {
            "glow": made.picture().filter(ImageFilter.GaussianBlur(8)),
            "photograph": Image.linear_gradient("L"),
            "backdrop": made.picture(ground="white").convert("RGB"),
        }[kind]
    )
    rig = rig_for(home, "pack_cat", PX)
    levels = rig.draw_staged(rig.clip("calm").still, shadow=False).getchannel("A").histogram()
    assert sum(levels[20:236]) > (1000 if kind == "glow" else 40)


def test_a_sheet_with_its_own_signs_gets_no_more(sheet_rig):
    corner = (PX * 17 // 100, PX * 7 // 100)
    assert sheet_rig().still("done").getpixel(corner)[3] == 255
    assert sheet_rig(ownSigns=True).still("done").getpixel(corner)[3] == 0


@pytest.mark.parametrize("kind", ["sheet", "picture"])
def test_every_pose_keeps_the_contract(sheet_rig, picture_rig, home, kind):
    frantic = {"idle": {"frames": [0, 1], "fps": 60}}
    rig = sheet_rig(animations=frantic) if kind == "sheet" else picture_rig()
    dressed = rig_for(home, "pack_cat", PX, ["honey_glaze"])
    assert portrait(home, 100).getbbox()[3] in range(93, 96)
    for pose in POSES:
        _, intro, loop = dressed.clip(pose)
        looks = {frame.look for frame in (*intro, *loop)} if pose in ROWS else ()
        for image in [rig.still(pose), *map(dressed.draw, looks)]:
            assert (image.mode, image.size, middle(image)[3]) == ("RGBA", (PX, PX), 255), pose
    for pose in (*MOODS, "stressed", "done", "failed", "asleep"):
        loop = rig.clip(pose).loop
        assert sum(step.seconds for step in loop) / len(loop) >= (5 if pose == "asleep" else 0.4)
    assert len({middle(rig.still(mood)) for mood in MOODS}) == len(MOODS)
    with pytest.raises(ValueError, match="no pose"):
        rig.clip("dancing")


def test_a_mood_uses_its_own_picture_or_else_a_filter(picture_rig, tmp_path):
    made.picture("#2060F0").save(tmp_path / "cat_happy.png")
    rig = picture_rig()
    assert middle(rig.still("calm")) == (0xE0, 0x80, 0x30, 255)
    assert middle(rig.still("happy")) == (0x20, 0x60, 0xF0, 255)
    assert middle(rig.still("done")) == (0x20, 0x60, 0xF0, 255)
    red, _, blue, _ = middle(rig.still("lonely"))
    assert 0x30 < blue < red < 0xE0


def test_toppings_lie_on_top_of_a_picture(picture_rig, home):
    rig = picture_rig()
    plain, dressed = (
        rig.still("calm"),
        rig_for(home, "pack_cat", PX, ["matcha_powder"]).still("calm"),
    )
    assert (middle(dressed), dressed.getbbox()) == (middle(plain), plain.getbbox())
    red, green, _, _ = dressed.getpixel((PX // 2, PX // 4))
    assert green > red


def test_a_plain_backdrop_goes_and_a_white_belly_stays(picture_rig, home):
    image = made.picture(ground="white")
    ImageDraw.Draw(image).ellipse((90, 90, 150, 170), "white")
    picture_rig(image.convert("RGB"), "cat.jpg")
    left, top, _, _ = portrait(home).getbbox()
    assert portrait(home).getpixel((left + 7, top + 7))[3] == 0
    assert min(middle(portrait(home))) > 245


def test_a_photograph_stands_upright(picture_rig, home):
    exif = Image.Exif()
    exif[0x0112] = 6  # turned a quarter
    wide = Image.linear_gradient("L").resize((1200, 600))
    picture_rig(wide, "cat.jpg", exif=exif)
    left, top, right, bottom = portrait(home).getbbox()
    assert bottom - top > 1.8 * (right - left)


@pytest.mark.parametrize("exif", BROKEN_EXIF)
def test_a_picture_with_broken_exif_is_shown(picture_rig, home, exif):
    picture_rig(made.picture(), "cat.webp", exif=exif)
    assert not is_default(home, portrait(home))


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
def test_odd_pictures_still_show(picture_rig, home, image):
    picture_rig(image)
    assert not is_default(home, portrait(home))
    rig = rig_for(home, "pack_cat", PX, ["honey_glaze"])
    for pose in ("calm", "working", "hiding"):
        assert {rig.draw(frame.look).size for frame in rig.clip(pose).loop} == {(PX, PX)}


def test_damaged_or_vanished_art_looks_like_the_default(sheet_rig, home, codex):
    damaged = sheet_rig(made.small_sheet()[:200])
    assert is_default(home, portrait(home))
    assert damaged.still("calm") == rig_for(home, None, PX).still("calm")
    sheet_rig()
    shutil.rmtree(codex / "cat")
    assert is_default(home, portrait(home))
    assert rig_for(home, "pack_cat", PX).still("calm") == rig_for(home, None, PX).still("calm")


@pytest.mark.parametrize("kind", ["sheet", "picture"])
def test_a_rig_outlives_its_pack_and_the_cache(sheet_rig, picture_rig, home, codex, kind):
    rig = sheet_rig() if kind == "sheet" else picture_rig()
    expected = [rig_for(home, "pack_cat", PX).still(pose) for pose in ROWS]
    shutil.rmtree(codex if kind == "sheet" else home / "packs")
    shutil.rmtree(home / "pack-cache")
    assert [rig.still(pose) for pose in ROWS] == expected


def test_the_cache_mends_itself_and_follows_the_sheet(sheet_rig, home):
    assert cells(sheet_rig(), "calm")[0] == (0, 0)
    for path in (home / "pack-cache").iterdir():
        path.write_bytes(path.read_bytes()[:100])
    assert cells(rig_for(home, "pack_cat", PX), "calm")[0] == (0, 0)
    changed = sheet_rig(made.small_sheet(blank=((0, 0),)))
    assert cells(changed, "calm")[0] == (0, 1)
    assert len(list((home / "pack-cache").glob("*.cells"))) == 1


def test_a_pack_shows_where_nothing_can_be_cached(sheet_rig, home):
    made.write(home, {"pack-cache": b"in the way"})
    assert cells(sheet_rig(), "working")[0] == (7, 0)


def test_the_first_frame_loads_no_decoder_and_no_drawing_code(add, tmp_path):
    add(made.pack(tmp_path / "cat"))
    script = """
import sys
from chillbi.system.home import find_home
from chillbi.sprites.library import portrait_for, rig_for
assert portrait_for(find_home(), "pack_cat", 64).getpixel((32, 40)) == (20, 30, 131, 255)
assert not {"PIL.WebPImagePlugin", "chillbi.sprites.draw"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_cutting_a_portrait_loads_only_the_decoders_that_it_may_use(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "chillbi.sprites.packs.cutter", "portrait"]
    done = subprocess.run([*command, made.pack(tmp_path / "cat")], capture_output=True, check=True)
    assert b"WebPImagePlugin" in done.stderr
    assert b"PdfParser" not in done.stderr
