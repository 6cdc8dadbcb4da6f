"""The colours of what things are made of. A shade shifts the hue and is never grey."""

from typing import NamedTuple


class Material(NamedTuple):
    light: str
    base: str
    shade: str


RICE = Material("#FFFDF8", "#FEF6EC", "#ECCAB8")
SNOW = Material("#FFFFFF", "#F8FAFF", "#C5D2F2")
PINK = Material("#FFEDF0", "#FFC6D3", "#F08BAB")
ROSE = Material("#FFC2CE", "#FF7F9C", "#EA507C")
RED = Material("#FFA593", "#F8615A", "#D03A48")
ORANGE = Material("#FFD9A0", "#FFA94D", "#EE7A35")
CHEESE = Material("#FFEB9A", "#FFC94A", "#F29A2C")
GOLD = Material("#FFF8C9", "#FFD84D", "#EE9F1F")
CRUMB = Material("#FFFAE6", "#FFEDC2", "#F4C583")
BAKED = Material("#FFE6A8", "#F7C271", "#D9853C")
CRUST = Material("#F3BC74", "#DE9850", "#B56A35")
CARD = Material("#F5D6A4", "#E3B77E", "#C48D58")
COCOA = Material("#C98B58", "#96582F", "#6E3D22")
BEAN = Material("#C4686A", "#94404A", "#6B2A38")
GRAPE = Material("#F3FCC0", "#C6E86E", "#74BC4E")
LEAF = Material("#B9E68A", "#7CC462", "#459A58")
MINT = Material("#E8FFF6", "#AEEBD8", "#62BDB4")
WATER = Material("#F0FBFF", "#A9DFFF", "#68B2F0")
NAVY = Material("#8791CF", "#5A63A6", "#3F437E")
LILAC = Material("#EFE8FF", "#C9B2F0", "#A288E0")
STEEL = Material("#F4F5FF", "#CDD2EC", "#979FCB")
