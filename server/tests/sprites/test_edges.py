from PIL import Image, ImageColor

from chillbi.sprites.edges import one_bit
from chillbi.sprites.palette import INK

INKED = (*ImageColor.getrgb(INK), 255)


def test_alpha_is_hardened_and_the_rim_inked():
    soft = Image.new("RGBA", (9, 9), (255, 255, 255, 127))
    soft.paste((0, 200, 0, 128), (2, 2, 7, 7))
    before = soft.copy()
    hard = one_bit(soft)
    assert hard.getchannel("A").getbbox() == (2, 2, 7, 7)
    assert hard.getpixel((2, 4)) == INKED
    assert hard.getpixel((3, 4)) == (0, 200, 0, 255)
    assert soft == before


def test_the_rim_is_inked_where_a_picture_fills_its_canvas():
    hard = one_bit(Image.new("RGBA", (5, 3), "white"))
    assert hard.getpixel((0, 1)) == hard.getpixel((2, 2)) == INKED
    assert hard.getpixel((2, 1)) == (255, 255, 255, 255)
