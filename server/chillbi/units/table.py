"""Every unit: its exact size, and what people call it."""

from fractions import Fraction
from typing import Literal, NamedTuple

Kind = Literal["length", "weight", "temperature", "area", "volume"]


class Unit(NamedTuple):
    name: str  # canonical
    size: Fraction  # in metres, grams, kelvins, square metres or litres
    aliases: tuple[str, ...]  # the first is the name written out
    zero: Fraction = Fraction(0)  # absolute zero, on this unit's own scale


def _unit(name: str, size: Fraction | str, *aliases: str, zero: str = "0") -> Unit:
    names = tuple(alias for group in aliases for alias in group.split(", "))
    return Unit(name, Fraction(size), names, Fraction(zero))


def _qualified(qualifiers: str, names: str) -> str:
    """Return the names in both word orders: "US gallon" and "gallon (US)"."""
    pairs = [(word, name) for word in qualifiers.split(", ") for name in names.split(", ")]
    return ", ".join(f"{word} {name}, {name} {word}" for word, name in pairs)


_INCH = Fraction("0.0254")
_POUND = Fraction("453.59237")
_US_GALLON = 231 * _INCH**3 * 1000
_IMPERIAL_GALLON = Fraction("4.54609")
_US = "US, US liquid, american, 미국, 미국식"
_IMPERIAL = "imperial, imp, UK, british, 영국, 영국식"
_KOREAN = "Korean, kr, korea, 한국, 한국식"
_TEASPOON = "teaspoon, tsp, 티스푼"
_TABLESPOON = "tablespoon, tbsp, tbs, tbl, tblsp, 테이블스푼"

_LENGTHS = (
    _unit("nm", "1e-9", "nanometer, 나노미터"),
    _unit("um", "1e-6", "micrometer, micron, µm, 마이크로미터, 미크론"),
    _unit("mm", "0.001", "millimeter, 밀리미터, 밀리"),
    _unit("cm", "0.01", "centimeter, 센티미터, 센티"),
    _unit("dm", "0.1", "decimeter, 데시미터"),
    _unit("m", "1", "meter, mtr, 미터"),
    _unit("km", "1000", "kilometer, 킬로미터, 킬로"),
    _unit("megameter", "1000000", "megameter, 메가미터"),
    _unit("in", _INCH, "inch, \", '', 인치"),
    _unit("ft", 12 * _INCH, "foot, ', 피트"),
    _unit("yd", 36 * _INCH, "yard, 야드"),
    _unit("mi", 63360 * _INCH, "mile, statute mile, 마일"),
    _unit("nmi", "1852", "nautical mile, nautical mi, sea mile, 해리"),
    _unit("자", "10/33", "ja, cheok, 척, 尺"),
    _unit("치", "1/33", "chi, chon, 촌, 寸"),
    _unit("리", "4320/11", "ri, li, 里", _qualified(_KOREAN, "ri, 리")),
    _unit("일본 리", "43200/11", _qualified("Japanese, jp, japan, 일본, 일본식", "ri, 리")),
)

_WEIGHTS = (
    _unit("mcg", "1e-6", "microgram, µg, ug, 마이크로그램"),
    _unit("mg", "0.001", "milligram, 밀리그램"),
    _unit("g", "1", "gram, gm, 그램"),
    _unit("kg", "1000", "kilogram, kilo, 킬로그램, 킬로"),
    _unit("t", "1000000", "tonne, metric ton, metric tonne, mt, ton, megagram, 톤, 메가그램"),
    _unit("oz", _POUND / 16, "ounce, 온스"),
    _unit("lb", _POUND, "pound, lbm, 파운드"),
    _unit("st", 14 * _POUND, "stone, 스톤"),
    _unit("ozt", "31.1034768", "troy ounce, troy oz, 트로이 온스"),
    _unit("ct", "0.2", "carat, 캐럿"),
    _unit("돈", "3.75", "don, 돈쭝"),
    _unit("냥", "37.5", "nyang, 량, 兩"),
    _unit("근", "600", "geun, keun, 斤", _qualified("meat, 고기", "geun, 근")),
    _unit("관", "3750", "gwan, kwan, 貫"),
    _unit("채소 근", "375", _qualified("vegetable, 채소, 야채, 과일", "geun, 근")),
    _unit("short ton", 2000 * _POUND, _qualified(f"{_US}, short", "ton, 톤")),
    _unit("long ton", 2240 * _POUND, _qualified(f"{_IMPERIAL}, long", "ton, 톤")),
)

_TEMPERATURES = (
    _unit(
        "c",
        "1",
        "Celsius, centigrade, celcius, 섭씨, 섭씨 온도, 섭씨 도, 도씨, 도",
        "oC, 도C",
        zero="-273.15",
    ),
    _unit("f", "5/9", "Fahrenheit, farenheit, 화씨, 화씨 온도, 화씨 도, oF", zero="-459.67"),
    _unit("k", "1", "kelvin, 켈빈, 캘빈, 절대 온도"),
)

_POWER_NAMES = {
    2: "square {}, sq {}, {}2, {} squared, {} sq, 제곱{}, 평방{}, 스퀘어{}",
    3: "cubic {}, cu {}, {}3, {} cubed, 세제곱{}, 입방{}",
}


def _power_names(length: str, power: int) -> str:
    side = next(unit for unit in _LENGTHS if unit.name == length)
    names = [name for name in (*side.aliases, side.name) if name.isalpha()]
    forms = _POWER_NAMES[power].split(", ")
    return ", ".join(form.format(name) for name in names for form in forms)


def _power(length: str, power: int, *aliases: str) -> Unit:
    side = next(unit for unit in _LENGTHS if unit.name == length)
    size = side.size**2 if power == 2 else side.size**3 * 1000
    return _unit(f"{length}{power}", size, _power_names(length, power), *aliases)


_AREAS = (
    _power("mm", 2),
    _power("cm", 2),
    _power("m", 2, "헤베, 회배"),
    _power("km", 2),
    _power("in", 2),
    _power("ft", 2, "sf, sft"),
    _power("yd", 2),
    _power("mi", 2),
    _unit("acre", 43560 * (12 * _INCH) ** 2, "acre, ac, 에이커"),
    _unit("are", "100", "are, 아르"),
    _unit("ha", "10000", "hectare, 헥타르, 헥타아르, 헥타"),
    _unit("평", "400/121", "pyeong, pyong, pyung, py, tsubo, 평수, 평형, 坪"),
)

# Canonical name, how many fill a US and an imperial gallon, and other names.
_CUSTOMARY = (
    ("tsp", 768, 768, _TEASPOON),
    ("tbsp", 256, 256, _TABLESPOON),
    ("cup", 16, 16, "cup, 컵"),
    ("pt", 8, 8, "pint, pt, 파인트"),
    ("qt", 4, 4, "quart, qt, 쿼트"),
    ("gal", 1, 1, "gallon, gal, 갤런, 갈론"),
    ("floz", 128, 160, "fluid ounce, fl oz, fluid oz, fl ounce, oz, ounce, 액량 온스, 온스"),
)

_VOLUMES = (
    _unit("ul", "1e-6", "microliter, µl, 마이크로리터", _power_names("mm", 3)),
    _unit("ml", "0.001", "milliliter, cc, 밀리리터, 밀리, 시시, 씨씨", _power_names("cm", 3)),
    _unit("cl", "0.01", "centiliter, 센티리터"),
    _unit("dl", "0.1", "deciliter, 데시리터"),
    _unit("l", "1", "liter, ltr, lt, 리터", _power_names("dm", 3)),
    _power("m", 3, "cbm, kl, kiloliter, 루베"),
    _unit("megaliter", "1000000", "megaliter, 메가리터"),
    _power("in", 3),
    _power("ft", 3, "cft"),
    _power("yd", 3),
    *(
        # In Korean, a bare 컵 is the Korean cup below.
        _unit(name, _US_GALLON / count, names.removesuffix(", 컵"), _qualified(_US, names))
        for name, count, _, names in _CUSTOMARY
    ),
    _unit("홉", "2401/13310", "hop, hob, 合"),
    _unit("되", "2401/1331", "doe, dwe, doi, 됫박, 升"),
    _unit("말", "24010/1331", "mal, 斗"),
    *(
        _unit(f"imp {name}", _IMPERIAL_GALLON / count, _qualified(_IMPERIAL, names))
        for name, _, count, names in _CUSTOMARY
    ),
    _unit("kr cup", "0.2", _qualified(_KOREAN, "cup, 컵"), "컵"),
    _unit("metric cup", "0.25", _qualified("metric", "cup")),
    _unit("metric tsp", "0.005", _qualified("metric", _TEASPOON), "작은술, 찻숟가락"),
    _unit("metric tbsp", "0.015", _qualified("metric", _TABLESPOON), "큰술"),
)

UNITS: dict[Kind, tuple[Unit, ...]] = {
    "length": _LENGTHS,
    "weight": _WEIGHTS,
    "temperature": _TEMPERATURES,
    "area": _AREAS,
    "volume": _VOLUMES,
}

_SPOONS = (
    "T is the US tablespoon (14.8 mL), and t the US teaspoon (4.9 mL). For 15 mL and 5 mL, as in "
    "Korean recipes, ask for 'metric tbsp' and 'metric tsp'."
)
_MILLILITER = "ML and Ml are read as the milliliter. For a million liters, ask for 'megaliter'."
_MILLIMETER = "Mm is read as the millimeter here. For a large amount, ask for '{}'."


def _powers_of_mm(power: int) -> list[str]:
    return [form.format("Mm").replace(" ", "") for form in _POWER_NAMES[power].split(", ")]


# Symbols whose letter case matters: the unit that each is read as, and what to say about it.
CASED: dict[Kind, dict[str, tuple[str, str]]] = {
    "length": {
        "Mm": ("megameter", "Mm is the megameter, 1,000 km. For the millimeter, ask for 'mm'."),
    },
    "weight": {
        "Mg": ("t", "Mg is the megagram, 1,000 kg. For the milligram, ask for 'mg'."),
        "Mt": ("t", "Mt is read as one metric ton. A megatonne is a million of 'tonne'."),
    },
    "area": dict.fromkeys(_powers_of_mm(2), ("mm2", _MILLIMETER.format("km2"))),
    "volume": {
        **dict.fromkeys(("T", "Ts"), ("tbsp", _SPOONS)),
        **dict.fromkeys(("t", "ts"), ("tsp", _SPOONS)),
        **dict.fromkeys(("ML", "Ml"), ("ml", _MILLILITER)),
        **dict.fromkeys(_powers_of_mm(3), ("ul", _MILLIMETER.format("m3"))),
    },
}

# What to say when someone uses a name that has several meanings.
NOTES: dict[Kind, dict[str, str]] = {
    "length": {
        "nm": "nm is the nanometer. For the nautical mile, ask for 'nmi'.",
        "리, ri, li, 里": "리 is the Korean 392.7 m. For the Japanese 3.93 km, ask for '일본 리'.",
    },
    "weight": {
        "근, geun, keun, 斤": "근 is 600 g, as for meat. For vegetables it is 375 g: ask for "
        "'채소 근'.",
        "ton": "ton is the metric 1,000 kg. Ask for 'short ton' (US, 907 kg) or 'long ton' "
        "(imperial, 1,016 kg) for the others.",
    },
    "volume": {
        "cup": "cup is the US 236.6 mL. Ask for 'kr cup' (Korean, 200 mL), 'metric cup' (250 mL) "
        "or 'imp cup' (imperial, 284 mL) for the others.",
        "컵": "컵 is the Korean 200 mL. For the US 236.6 mL, ask for 'US cup'.",
        **{
            names: f"{name} is the US {names.partition(',')[0]}. For the imperial one, ask for "
            f"'imp {name}'."
            for name, _, _, names in _CUSTOMARY
            if name != "cup"
        },
    },
}
