"""Toolset `units`: the Unit Expert service. PlayMCP wants its name in every description."""

from typing import Annotated

from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.mcp.arguments import Arg
from chillbi.mcp.registry import Result, Toolset
from chillbi.units.amounts import read_amount
from chillbi.units.names import find_unit
from chillbi.units.numbers import json_number, print_number
from chillbi.units.table import UNITS, Kind

SERVICE_NAME = "unitExpert"

toolset = Toolset("Unit Expert converts exactly. When a result has a note, pass it on to the user.")

Value = Annotated[
    float | str,
    Arg(
        'The amount: a number, or text such as "1,234.5", "1 1/2" or "5 ft 11 in".', max_length=200
    ),
]
FromUnit = Annotated[str, Arg("The unit it is in: a symbol, English or Korean.", max_length=60)]
ToUnit = Annotated[str, Arg("The unit wanted: a symbol, English or Korean.", max_length=60)]


@toolset.tool("Convert a length", read_only=True)
def convert_length(value: Value, from_unit: FromUnit, to_unit: ToUnit) -> Result:
    """Convert a length or distance with Unit Expert(단위전문가): mm, cm, m, km, in, ft, yd, mi,
    nmi, and the Korean 자, 치 and 리."""
    return _convert("length", value, from_unit, to_unit)


@toolset.tool("Convert a weight", read_only=True)
def convert_weight(value: Value, from_unit: FromUnit, to_unit: ToUnit) -> Result:
    """Convert a weight or mass with Unit Expert(단위전문가): mg, g, kg, t, oz, lb, st, ozt
    (troy), ct (carat), and the Korean 돈, 냥, 근 and 관."""
    return _convert("weight", value, from_unit, to_unit)


@toolset.tool("Convert a temperature", read_only=True)
def convert_temperature(value: Value, from_unit: FromUnit, to_unit: ToUnit) -> Result:
    """Convert a temperature with Unit Expert(단위전문가): c (Celsius, 섭씨), f (Fahrenheit, 화씨)
    and k (kelvin). It converts a reading, not a difference between two."""
    return _convert("temperature", value, from_unit, to_unit)


@toolset.tool("Convert an area", read_only=True)
def convert_area(value: Value, from_unit: FromUnit, to_unit: ToUnit) -> Result:
    """Convert an area of floor or land with Unit Expert(단위전문가): mm2, cm2, m2, km2, in2, ft2,
    yd2, mi2, acre, ha, and the Korean 평 (pyeong)."""
    return _convert("area", value, from_unit, to_unit)


@toolset.tool("Convert a volume", read_only=True)
def convert_volume(value: Value, from_unit: FromUnit, to_unit: ToUnit) -> Result:
    """Convert a volume or cooking measure with Unit Expert(단위전문가): ml, l, m3, in3, ft3; the
    US tsp, tbsp, cup, pt, qt, gal and floz ("imp gal" and so on for imperial); and the Korean 홉,
    되, 말, 컵, 큰술 and 작은술."""
    return _convert("volume", value, from_unit, to_unit)


@toolset.tool("List the supported units", read_only=True)
def list_supported_units() -> Result:
    """List every unit that Unit Expert(단위전문가) converts, by kind."""
    listing = supported_units()
    return Result(listing, listing["text"])


def _convert(kind: Kind, value: float | str, from_unit: str, to_unit: str) -> Result:
    answer = convert(kind, value, from_unit, to_unit)
    # Some clients show a model the text alone, so the note goes there too.
    return Result(answer, "\n".join(answer[key] for key in ("text", "note") if key in answer))


def convert(kind: Kind, value: float | str, from_unit: str, to_unit: str) -> Json:
    amount, source, given, notes = read_amount(kind, value, from_unit)
    target, target_note = find_unit(kind, to_unit)
    if kind == "temperature" and amount < source.zero:
        raise Refusal(f"{given} is below absolute zero, {print_number(source.zero)} {source.name}.")
    result = (amount - source.zero) * source.size / target.size + target.zero
    answer = {
        "text": f"{given} = {print_number(result)} {target.name}",
        "value": json_number(result),
        "unit": target.name,
    }
    note = " ".join(dict.fromkeys(filter(None, (*notes, target_note))))
    return answer | ({"note": note} if note else {})


def supported_units() -> Json:
    names = {kind: [unit.name for unit in units] for kind, units in UNITS.items()}
    text = "\n".join(f"{kind}: {', '.join(units)}" for kind, units in names.items())
    return {"text": text, "units": names}
