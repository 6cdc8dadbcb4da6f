"""`chillbi status [--json]`."""

from chillbi import jsontext
from chillbi.cli.parser import new_parser
from chillbi.errors import log
from chillbi.host.home import find_home
from chillbi.jsontext import Json
from chillbi.rules.speech import one_line
from chillbi.tools.context import Context
from chillbi.tools.snapshot import read_snapshot


def main(argv: list[str]) -> int:
    parser = new_parser("status")
    parser.add_argument("--json", action="store_true", help="print what get_pet_state returns")
    options = parser.parse_args(argv)
    ctx = Context(find_home())
    state = read_snapshot(ctx)
    print(jsontext.encode(state).decode() if options.json else _line(state, ctx.language))
    if "notice" in state and not options.json:
        log(state["notice"])
    return 0


def _line(state: Json, language: str) -> str:
    gacha, shift = state["gacha"], state["shift"]
    name = gacha["active_nickname"] or gacha[f"active_name_{language}"]
    parts = [
        f"{one_line(name)}: {state['mood']}",
        f"stress {shift['stress']}",
        f"boss {shift['boss_alert']}/5",
        f"tickets {gacha['tickets']}",
    ]
    if state["agents"]["sessions"]:
        parts.insert(1, f"agent {state['agents']['activity'].replace('_', ' ')}")
    if gacha["next_free_in_seconds"] == 0:
        parts.append("free pull")
    return " | ".join(parts)
