"""The command that an agent runs as Chillbi's hook, written so that it cannot fail.

Once Chillbi is uninstalled or its Python is gone, a plain command's exit status and error text
would make Gemini block every prompt and Copilot deny every tool.
"""

import re
import shlex
import sys

from chillbi.agents.setup.server import MODULE, server_entry
from chillbi.system.shell import command_line


def hook_words(agent: str, *more: str) -> list[str]:
    return [server_entry()["command"], *MODULE, "hook", "--agent", agent, *more]


def for_sh(words: list[str], otherwise: str = "true") -> str:
    return f"{shlex.join(words)} 2>/dev/null || {otherwise}"


def for_powershell(words: list[str]) -> str:
    # PowerShell takes the curly quotes for quotes too.
    program = "".join(c * 2 if c in "'\u2018\u2019\u201a\u201b" else c for c in words[0])
    return f"try {{ & '{program}' {' '.join(words[1:])} 2>$null }} catch {{}}; exit 0"


def for_cmd(words: list[str]) -> str:
    return f'"{words[0]}" {" ".join(words[1:])} 2>nul || exit /b 0'


def for_powershell_or_cmd(words: list[str]) -> str:
    """Return a command for either shell. cmd passes `; exit 0` as arguments, which are ignored."""
    return f"{command_line(words[0], words[1:])} ; exit 0"


def for_git_bash_or_powershell(words: list[str]) -> str:
    """Return a command that both shells read alike, for a program with a Windows path.

    Bash drops backslashes, and PowerShell runs no word that starts with a quote. So the path has
    forward slashes, and each name in it is quoted by itself.
    """
    names = words[0].replace("\\", "/").split("/")
    return " ".join(["/".join(map(_quoted_for_both, names)), *words[1:]])


def _quoted_for_both(name: str) -> str:
    if re.fullmatch(r"[\w.:~+-]*", name):
        return name
    # The shells share no escape, so single quotes, straight or curly, go inside double ones.
    parts = re.split("(['\u2018-\u201b]+)", name)
    return "".join(f'"{part}"' if n % 2 else f"'{part}'" for n, part in enumerate(parts) if part)


def for_sh_or_powershell(words: list[str]) -> str:
    return for_powershell(words) if sys.platform == "win32" else for_sh(words)
