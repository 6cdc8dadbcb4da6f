import itertools
import json
from fractions import Fraction

import pint
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chillbi.units.names import find_unit
from chillbi.units.table import CASED, NOTES, UNITS
from chillbi.units.tools import toolset


def run(kind, value, source, target):
    arguments = {"value": value, "from_unit": source, "to_unit": target}
    return toolset.tools[f"convert_{kind}"].run(None, arguments)


def refusal(*arguments):
    result = run(*arguments)
    assert result.is_error, result
    return result.data["reason"]


IN_PINT = {
    "length": {name: name for name in ("mm", "cm", "m", "km", "in", "ft", "yd", "mi", "nmi")}
    | {name: name for name in ("nm", "um", "dm")},
    "weight": {name: name for name in ("mg", "g", "kg", "t", "oz", "lb")}
    | {
        "mcg": "ug",
        "ozt": "troy_ounce",
        "ct": "carat",
        "st": "stone",
        "short ton": "short_ton",
        "long ton": "long_ton",
    },
    "temperature": {"c": "degC", "f": "degF", "k": "kelvin"},
    "area": {f"{side}2": f"{side}**2" for side in ("mm", "cm", "m", "km", "in", "ft", "yd", "mi")}
    | {"ha": "hectare", "are": "are"},
    "volume": {n: n for n in ("ml", "cl", "dl", "l", "tsp", "tbsp", "cup", "qt", "gal", "floz")}
    | {f"{side}3": f"{side}**3" for side in ("m", "in", "ft", "yd")}
    | {f"imp {name}": f"imperial_{name}" for name in ("cup", "pt", "qt", "gal", "floz")}
    | {"pt": "pint", "ul": "microliter"},
}


@pytest.fixture(scope="module")
def registry():
    return pint.UnitRegistry()


@pytest.mark.parametrize("kind", IN_PINT)
def test_every_pair_agrees_with_pint(registry, kind):
    for (source, theirs), (target, wanted) in itertools.product(IN_PINT[kind].items(), repeat=2):
        for value in (1, 0.37, 98765.4321):
            expected = registry.Quantity(value, theirs).to(wanted).magnitude
            answer = run(kind, value, source, target).data
            assert answer["value"] == pytest.approx(expected, rel=1e-12, abs=0), answer


@pytest.mark.parametrize(
    ("kind", "value", "source", "target", "text"),
    [
        ("length", 1, "m", "cm", "1 m = 100 cm"),
        ("length", 0.1, "m", "mm", "0.1 m = 100 mm"),
        ("length", 1, "mm", "km", "1 mm = 0.000001 km"),
        ("length", 1, "km", "miles", "1 km = 0.621371192237 mi"),
        ("length", 1e15, "km", "mm", f"{10**15} km = {10**21} mm"),
        ("length", 1e15, "km", "mi", f"{10**15} km = 6.21371192237e+14 mi"),
        ("length", -3, "ft", "yd", "-3 ft = -1 yd"),
        ("length", 33, "자", "m", "33 자 = 10 m"),
        ("length", 33, "치", "m", "33 치 = 1 m"),
        ("length", 11, "리", "m", "11 리 = 4320 m"),
        ("length", 1, "일본 리", "리", "1 일본 리 = 10 리"),
        ("weight", 1, "돈", "g", "1 돈 = 3.75 g"),
        ("weight", 1, "근", "냥", "1 근 = 16 냥"),
        ("weight", 1, "관", "채소 근", "1 관 = 10 채소 근"),
        ("weight", 1, "ton", "kg", "1 t = 1000 kg"),
        ("temperature", 98.6, "°F", "℃", "98.6 f = 37 c"),
        ("temperature", -459.67, "f", "k", "-459.67 f = 0 k"),
        ("temperature", -0.0, "c", "c", "0 c = 0 c"),
        ("area", 121, "평", "m²", "121 평 = 400 m2"),
        ("area", 84, "㎡", "pyeong", "84 m2 = 25.41 평"),
        ("area", 1, "acre", "m2", "1 acre = 4046.8564224 m2"),
        ("area", 1e-9, "mm2", "km2", "0.000000001 mm2 = 1e-21 km2"),
        ("volume", 1331, "되", "l", "1331 되 = 2401 l"),
        ("volume", 1, "말", "홉", "1 말 = 100 홉"),
        ("volume", 1, "컵", "큰술", "1 kr cup = 13.3333333333 metric tbsp"),
        ("volume", 1, "metric cup", "작은술", "1 metric cup = 50 metric tsp"),
        ("volume", 8, "imp tbsp", "imp floz", "8 imp tbsp = 5 imp floz"),
        ("volume", 3, "imp tsp", "imp tbsp", "3 imp tsp = 1 imp tbsp"),
    ],
)
def test_the_text_is_exact(kind, value, source, target, text):
    assert run(kind, value, source, target).data["text"] == text


def test_the_result_holds_the_text_the_value_and_the_unit():
    result = run("length", 1, "metre", "cm")
    assert result.text == "1 m = 100 cm"
    assert json.dumps(result.data) == '{"text": "1 m = 100 cm", "value": 100, "unit": "cm"}'


TYPED = {
    "length": {
        "um": "µm|μm|㎛|microns",
        "mm": "미리미터|millimetres",
        "m": "meters (m)|meter(s)|미터(m)|M| m |Meters|METRES|metre|미터|\uff4d|m.",
        "cm": "CM|cms|㎝|centimetres|센치|센티 미터",
        "km": "Km|kms|㎞|kilo-meters|키로",
        "in": 'inches|Inch|in.|ins|"|″|”|인치',
        "ft": "feet|FOOT|ft.|'|\u2032|\u2019|피트",
        "nmi": "nautical miles|nautical_mile|해리",
        "자": "ja|척|尺|\u110c\u1161",
    },
    "weight": {
        "mcg": "µg|ug|㎍",
        "kg": "키로그람|KG|kgs|kilos|㎏|kilogrammes|킬로",
        "lb": "lbs|LBS.|pounds|파운드",
        "t": "tonnes|metric tons|톤",
        "short ton": "US tons|short_ton|ton (US)",
        "근": "geun|Geuns|고기근",
    },
    "temperature": {
        "c": "celsius (°C)|섭씨(℃)|Celsius degrees|oC|C|°C|℃|ºC|˚C|° c|degC|"
        "deg. C|degrees Celsius|degree centigrade|섭씨|섭씨온도",
        "f": "°F|℉|degrees F|Fahrenheit|화씨",
        "k": "K|\u212a|°K|kelvins|절대온도",
    },
    "area": {
        "m2": "m²|㎡|M2|m^2|m**2|sqm|sq. m.|square metres|meters squared|제곱미터|제곱 미터|헤베",
        "ft2": "sq ft|sq.ft.|sqft|SF|ft²|square feet|square-foot|평방피트",
        "in2": "square inches|sq in",
        "km2": "㎢|sq km|제곱킬로미터",
        "평": "pyeong|Pyeongs|PY|坪",
        "acre": "acres|에이커",
    },
    "volume": {
        "ml": "mL|cc|CC|㎖|㏄|cm³|cubic centimetres|millilitres|미리",
        "l": "L|\u2113|litres|Liters|리터",
        "m3": "m³|㎥|cubic meters|cu m|세제곱미터|루베",
        "floz": "fl oz|fl. oz.|fluid ounces|oz|US fl oz",
        "gal": "gallons|U.S. gallon|gallons (US)|갤런",
        "imp gal": "imperial gallons|UK gal|gal_imp|imp_gal|영국 갤런",
        "tbsp": "Tbsp.|tablespoons|table spoon|tbs",
        "kr cup": "korean cups|컵|한국 컵",
        "cup": "cups|미국 컵",
    },
}


@pytest.mark.parametrize("kind", TYPED)
def test_names_as_people_type_them(kind):
    for name, spellings in TYPED[kind].items():
        for typed in spellings.split("|"):
            assert find_unit(kind, typed)[0].name == name, typed


@pytest.mark.parametrize("kind", UNITS)
def test_no_name_belongs_to_two_units(kind):
    for unit in UNITS[kind]:
        for name in (unit.name, *unit.aliases):
            assert find_unit(kind, name)[0] is unit, name


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("1,234.5", 1234.5),
        ("1,234,567", 1234567),
        ("1\u202f234.5", 1234.5),
        (" +3 ", 3),
        ("\u221240", -40),
        ("영하 5", -5),
        (".5", 0.5),
        ("5.", 5),
        ("2E3", 2000),
        ("1.5\u00d710³", 1500),
        ("3/4", 0.75),
        ("1 1/2", 1.5),
        ("-1-1/2", -1.5),
        ("1½", 1.5),
        ("¾", 0.75),
        ("\uff11\uff12", 12),
        ("3만 5천", 35000),
        ("1.2억", 120_000_000),
        ("2천5백만", 25_000_000),
        ("1만 2,500", 12500),
        ("만", 10000),
        ("1억 2천3백만 4천 5", 123_004_005),
        ("1억 2345만", 123_450_000),
        ("0e999999999", 0),
    ],
)
def test_values_as_people_type_them(typed, number):
    assert run("length", typed, "m", "m").data["value"] == number


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        *((text, "ambiguous") for text in ("1,5", "0,500", "1.234,5", "12,34", "1,2345")),
        *((text, "finite") for text in ("NaN", "-inf", "Infinity", "1/0")),
        *((text, "too large") for text in ("1e999999999", 1e308, 10**999)),
        ("1e-999999999", "too close to zero"),
        *((text, "not a number") for text in ("", "-", "five", "5 kg", "1 2", "10²", "m 5")),
        *((text, "not a number") for text in ("5'13\"", "11 in 5 ft", "1 m 1 m", "섭씨 5 m")),
        ("5 km", "is in km, but from_unit is m"),
        ("5'11\"", "is in ft and in, but from_unit is m"),
        ("1,5 m", "not a number"),
        *((text, "not a number") for text in ("1만억", "만만", "5천 3천", "3만 50000")),
        ("9" * 201, "at most 200"),
        (True, "must be a number"),
    ],
)
def test_a_bad_value_names_its_cause(value, cause):
    assert cause in refusal("length", value, "m", "cm")


@pytest.mark.parametrize("unit", ["ft", "inches", "feet and inches", "ft/in", "ft'in\""])
def test_feet_and_inches(unit):
    typed = "5'11\"|5' 11''|5'11|5\u203211″|5\u201911”|5'-11\"|5ft11|5 feet, 11 inches|5피트 11인치"
    for value in typed.split("|"):
        assert run("length", value, unit, "cm").data["text"] == "5 ft 11 in = 180.34 cm", value


@pytest.mark.parametrize(
    ("kind", "value", "source", "target", "text"),
    [
        ("length", "5'11½\"", "ft", "in", "5 ft 11.5 in = 71.5 in"),
        ("length", "5' 11 1/2\"", "in", "in", "5 ft 11.5 in = 71.5 in"),
        ("length", "5'2", "ft", "in", "5 ft 2 in = 62 in"),
        ("length", "-5'6\"", "ft", "ft", "-5 ft 6 in = -5.5 ft"),
        ("length", "6'", "ft", "in", "6 ft = 72 in"),
        ("length", "5'110", "m", "m", "5110 m = 5110 m"),
        ("length", "2e3 m", "m", "km", "2000 m = 2 km"),
        ("weight", "7 lb 4 oz", "lb", "oz", "7 lb 4 oz = 116 oz"),
        ("area", "84m2", "㎡", "평", "84 m2 = 25.41 평"),
        ("area", "1만 2,100평", "평", "ha", "12100 평 = 4 ha"),
        ("temperature", "영하 5도", "섭씨", "f", "-5 c = 23 f"),
        ("temperature", "영하5℃", "c", "f", "-5 c = 23 f"),
        ("temperature", "섭씨 영하 5도", "c", "f", "-5 c = 23 f"),
        ("temperature", "영상 5도", "c", "f", "5 c = 41 f"),
        ("temperature", "화씨 212도", "f", "c", "212 f = 100 c"),
        ("temperature", "-40°", "f", "c", "-40 f = -40 c"),
    ],
)
def test_a_value_may_name_its_units(kind, value, source, target, text):
    assert run(kind, value, source, target).data["text"] == text


def test_a_value_s_own_unit_is_never_overruled():
    assert "is in f, but from_unit is c" in refusal("temperature", "화씨 100도", "c", "k")
    assert "is in f, but from_unit is c" in refusal("temperature", "100°F", "c", "k")
    assert "not a number" in refusal("temperature", "섭씨 100°F", "f", "k")
    assert "below absolute zero" in refusal("temperature", "영하 5도", "k", "c")
    assert "as 5'11" in refusal("length", 5.11, "feet and inches", "cm")
    assert "600 g" in run("weight", "1관 2근", "관", "kg").data["note"]


@pytest.mark.parametrize(
    ("kind", "name", "target", "value", "said"),
    [
        ("weight", "Mg", "kg", 1000, "megagram"),
        ("weight", " Mgs. ", "kg", 1000, "megagram"),
        ("weight", "megagram (Mg)", "kg", 1000, ""),
        ("weight", "milligram (Mg)", "g", 0.001, ""),
        ("weight", "MG", "g", 0.001, ""),
        ("weight", "Mt", "kg", 1000, "megatonne"),
        ("length", "Mm", "km", 1000, "megameter"),
        ("length", "MM", "m", 0.001, ""),
        ("area", "Mm²", "cm2", 0.01, "read as the millimeter"),
        ("area", "square Mm", "cm2", 0.01, "read as the millimeter"),
        ("volume", "Mm cubed", "ml", 0.001, "read as the millimeter"),
        ("volume", "ML", "l", 0.001, "megaliter"),
        ("volume", "mL", "l", 0.001, ""),
        ("volume", "megalitres", "m3", 1000, ""),
        ("volume", "T", "US tsp", 3, "tablespoon"),
        ("volume", "t", "US tsp", 1, "teaspoon"),
        ("volume", "Tsp", "US tsp", 1, "US teaspoon"),
    ],
)
def test_where_letter_case_matters_the_reading_is_stated(kind, name, target, value, said):
    answer = run(kind, 1, name, target).data
    assert answer["value"] == value
    assert said in answer["note"] if said else "note" not in answer


def test_a_bad_unit_names_the_way_out():
    assert "Did you mean km (kilometer)" in refusal("length", 1, "kilometor", "m")
    assert "cm, dm, m, km" in refusal("length", 1, "m", "")
    assert "Unknown unit" in refusal("length", 1, "ms", "m")
    assert "Unknown unit" in refusal("length", 1, "meters (ft)", "m")
    assert "use convert_weight" in refusal("length", 1, "kg", "m")
    assert "did you mean m2" in refusal("area", 1, "평", "m")


@pytest.mark.parametrize(("value", "unit"), [(-273.16, "c"), (-459.68, "f"), (-1e-9, "k")])
def test_nothing_is_colder_than_absolute_zero(value, unit):
    assert "below absolute zero" in refusal("temperature", value, unit, "c")


@pytest.mark.parametrize(
    ("kind", "vague", "precise", "other"),
    [
        ("weight", "근", "고기 근", "375 g"),
        ("weight", "tons", "tonne", "short ton"),
        ("length", "리", "korean ri", "3.93 km"),
        ("volume", "cup", "US cup", "200 mL"),
        ("volume", "gallon", "US gallon", "imp gal"),
    ],
)
def test_only_a_name_with_several_meanings_gets_a_note(kind, vague, precise, other):
    for pair in ((vague, precise), (precise, vague), (vague, vague)):
        result = run(kind, 1, *pair)
        assert result.data["note"].count(other) == 1
        assert result.text == f"{result.data['text']}\n{result.data['note']}"
    assert "note" not in run(kind, 1, precise, precise).data


def test_every_name_that_a_note_offers_works():
    for kind, notes in NOTES.items():
        for note in (*notes.values(), *(note for _, note in CASED[kind].values())):
            offered = note.split("'")[1::2]
            assert offered
            assert all(find_unit(kind, name)[1] is None for name in offered)


@given(st.sampled_from(list(UNITS)), st.text() | st.floats() | st.integers(), st.text(), st.data())
def test_any_input_gets_an_answer_or_a_reason(kind, value, name, data):
    known = data.draw(st.sampled_from(UNITS[kind])).name
    for result in (run(kind, value, known, known), run(kind, 1, name, known)):
        assert "bug" not in result.data.get("reason", "")


@given(st.sampled_from(list(UNITS)), st.text("015'\" .,/-e½만ftinm2도°섭씨영하"), st.data())
def test_any_mix_of_numbers_and_units_gets_an_answer_or_a_reason(kind, value, data):
    known = data.draw(st.sampled_from(UNITS[kind])).name
    assert "bug" not in run(kind, value, known, known).data.get("reason", "")


@given(st.decimals(min_value=0, max_value=10**9, places=3))
def test_typed_digits_are_read_exactly(number):
    assert run("length", f"{number:,f}", "km", "m").data["value"] == Fraction(number) * 1000


def test_it_works_over_stdio_and_leaves_no_home(start_server, home):
    server = start_server("--toolsets", "units")
    listed = server.request("tools/list")["result"]["tools"]
    assert [tool["name"] for tool in listed] == list(toolset.tools)
    assert server.call("convert_area", value=1, from_unit="ha", to_unit="㎡")["value"] == 10000
    assert "평" in server.call("list_supported_units")["units"]["area"]
    assert not home.exists()
