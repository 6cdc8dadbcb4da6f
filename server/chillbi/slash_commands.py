"""The plugin's slash commands, answered by a hook so that they cost no turn of the model.

If the hook gives no answer, Claude Code sends the command's file in `commands/` to the model.
"""

from collections.abc import Callable

from chillbi import doctor
from chillbi.core.context import Context
from chillbi.core.snapshot import read_snapshot
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.mcp.registry import Call
from chillbi.store.preferences import VIEW_MODES
from chillbi.summaries import day_lines, status_line
from chillbi.toolsets import DEFAULT_TOOLSETS, build_service

# The wishes that name a break. Any other is left to the model, which picks the closest.
_BREAKS = {
    "take_a_break": ("", "break", "휴식"),
    "watch_netflix": ("netflix", "넷플릭스"),
    "show_meme": ("meme", "memes", "밈", "짤"),
    "bathroom_break": ("bathroom", "화장실"),
    "coffee_mission": ("coffee", "커피"),
    "urgent_call": ("call", "phone", "전화"),
    "deep_thinking": ("think", "thinking", "멍"),
    "email_organizing": ("email", "mail", "메일"),
    "chimaek": ("chimaek", "치맥"),
    "company_dinner": ("dinner", "회식"),
    "leave_work": ("go home", "home", "leave", "퇴근"),
}


class SlashCommands:
    def __init__(self, ctx: Context, call: Call) -> None:
        self._ctx, self._call = ctx, call

    def answer(self, name: str, words: str) -> str | None:
        """Run a command and return what the user reads, or None to leave it to the model."""
        commands: dict[str, Callable[[], str | None]] = {
            "break": lambda: self._take_break(words.lower()),
            "close": self._close,
            "doctor": lambda: "\n" + doctor.report(doctor.examine(self._ctx.home)),
            "open": lambda: self._open(words.split()),
            "pull": self._pull,
            "status": self._status,
            "today": lambda: self._today(words),
        }
        try:
            return commands[name]() if name in commands else None
        except Refusal as refusal:
            return refusal.reason

    def _run(self, name: str, **arguments: object) -> Json:
        tool = build_service(DEFAULT_TOOLSETS, None).tools[name]
        result = tool.run(self._ctx, arguments, self._call)
        if result.is_error:
            raise Refusal(f"{result.data['reason']} {result.data.get('next_step', '')}".strip())
        return result.data

    def _take_break(self, wish: str) -> str | None:
        tool = next((name for name, wishes in _BREAKS.items() if wish in (name, *wishes)), None)
        if tool is None:
            return None
        taken = self._run(tool)
        return f"{taken['flavour']}, boss {taken['boss_alert']}/5\n{taken['summary']}"

    def _close(self) -> str:
        had_window = self._run("close_pet_window")["had_window"]
        return "Closed. /chillbi:open brings it back." if had_window else "No window was open."

    def _open(self, words: list[str]) -> str | None:
        mode = next((word for word in words if word in VIEW_MODES), None)
        character = " ".join(word for word in words if word != mode) or None
        if character and character not in self._run("get_inventory")["inventory"]:
            return None  # it may be a nickname, or a name in Korean
        self._run("open_pet_window", character_id=character, view_mode=mode)
        return "The pet is on your desktop. Right-click it for its menu."

    def _pull(self) -> str:
        pulled = self._run("pull_gacha")
        drawn, copies = pulled["drawn"], pulled["owned_count"]
        news = "new!" if copies == 1 else f"you now have {copies}"
        name = drawn[f"name_{self._ctx.language}"]
        return f"{name} {'★' * drawn['rarity']} ({news}) | tickets {pulled['tickets']}"

    def _status(self) -> str:
        state = read_snapshot(self._ctx)
        return "\n".join(filter(None, [status_line(state, self._ctx.language), state.notice]))

    def _today(self, day: str) -> str:
        return "\n" + "\n".join(day_lines(self._run("get_day_report", day=day or None)))
