"""Finding what is plainly destructive in a request. Finding nothing does not make it safe."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from chillbi import jsontext
from chillbi.window.model.shell import ShellCommand, split_script
from chillbi.window.model.words import Phrase

DELETES = Phrase("Deletes files for good", "파일을 영구히 삭제해요")
REWRITES = Phrase("Destroys remote history", "원격 저장소의 기록을 없애요")
DISCARDS = Phrase("Throws away work in git", "git의 작업 내용을 버려요")
DROPS = Phrase("Deletes data in a database", "DB의 데이터를 지워요")
WIPES = Phrase("Overwrites a disk", "디스크를 덮어써요")
DOWNLOADS = Phrase("Runs downloaded code", "내려받은 코드를 실행해요")
DESTROYS = Phrase("Deletes servers or storage", "서버나 스토리지를 삭제해요")
OPENS = Phrase("Lets anyone edit a folder", "폴더를 누구나 고치게 해요")
_WORST_FIRST = (WIPES, DESTROYS, DROPS, REWRITES, DOWNLOADS, DISCARDS, DELETES, OPENS)

# These bound the time that an odd script can take.
MAX_DEPTH = 4  # of scripts inside scripts
MAX_WORDS = 40  # of one command
_WORDS = r"(?: \S+)*?"
_GIT = r"git(?: -[cC] \S+| -\S+)*+"
_DISK = r"/dev/(?:[shv]d[a-z]|xvd|nvme|mmcblk|r?disk|md\d|mapper/|loop)\S*"
_NO_TRIAL = rf"(?!{_WORDS} (?:--dry-run|-[a-z]{{0,6}}n[a-z]*) )"
# Each must match some first words of a command, in which every word is followed by one space.
_PATTERNS = {
    DELETES: rf"rm|shred|remove-item|del|(?:rd|rmdir){_WORDS} /[sS]|find{_WORDS} -delete"
    rf"|rsync{_NO_TRIAL}{_WORDS} --delete\S*|{_GIT} clean{_NO_TRIAL}",
    REWRITES: rf"{_GIT} push{_NO_TRIAL}{_WORDS} "
    r"(?:--force\S*|--mirror|--delete|--prune|-[a-z]{0,4}[fd][a-z]*|[+:]\S+)|gh repo delete",
    DISCARDS: rf"{_GIT} (?:reset{_WORDS} --hard|checkout{_WORDS} (?:--|\.|-f|--force)"
    rf"|restore(?!{_WORDS} --staged )|restore{_WORDS} --worktree|stash (?:drop|clear)"
    rf"|switch{_WORDS} (?:-f|--force|--discard-changes)|branch{_WORDS} -D|reflog expire)",
    DROPS: rf"dropdb|redis-cli{_WORDS} (?i:flushall|flushdb)",
    WIPES: rf"dd{_WORDS} of={_DISK}|tee{_WORDS} {_DISK}|mkfs\S*|wipefs|blkdiscard|format-volume"
    r"|diskutil erase\w+",
    DESTROYS: rf"(?:terraform|tofu|pulumi){_WORDS} -?destroy|kubectl{_WORDS} delete"
    rf"|(?:docker|podman) (?:system prune|volume (?:rm|prune)|compose{_WORDS} down{_WORDS} -v)"
    rf"|aws{_WORDS} s3 r[mb]",
    OPENS: rf"chmod(?={_WORDS} -R ){_WORDS} (?:0?777|a\+rwx)",
}
_SQL = re.compile(
    r"\b(?:drop\s+(?:table|database|schema|column)\b|truncate\s+table\b"
    r"""|delete\s+from\s+[\w."`]+\s*(?:[;'"]|\Z))""",
    re.IGNORECASE,
)
_SHELL = re.compile(r"(?:ba|z|da|k|fi|a)?sh|pwsh|powershell|cmd|eval|iex|invoke-expression")
_INTERPRETER = re.compile(r"python[\d.]*|node|perl|ruby|php|source|\.")
_DATABASE = re.compile(r"\w*sql\w*|mariadb|duckdb|clickhouse\S*")
_FETCH = re.compile(r"curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod")
# These run a command that is among their arguments.
_WRAPPER = re.compile(
    r"sudo|doas|su|env|time|timeout|nohup|nice|xargs|exec|command|watch|ssh|busybox|parallel"
    r"|\w+=.*|if|then|elif|else|while|until|do|[{!]",
    re.DOTALL,
)
_RUNS_AFTER = {"find": ("-exec", "-execdir")} | dict.fromkeys(
    ("docker", "podman", "kubectl", "uv", "poetry"), ("exec", "run")
)
# These only mention their arguments.
_MENTIONS = re.compile(r"echo|printf|cat|[ef]?grep|rg|sed|awk|git|gh|man|which|ls|apt\S*|npm")
_SCRIPT_KEYS = ("command", "cmd", "script")


class Danger(NamedTuple):
    warning: Phrase
    start: int  # the place of the command that does it
    end: int


def find_dangers(detail: str) -> list[Danger]:
    """Return the destructive parts of a shell script, or of a tool's arguments in JSON."""
    with suppress(ValueError):
        if isinstance(arguments := jsontext.decode(detail), dict):
            scripts = [str(arguments.get(key, "")) for key in _SCRIPT_KEYS]
            found = [Danger(d.warning, 0, 0) for script in scripts for d in _in_script(script, 0)]
            return found + [Danger(DROPS, *match.span()) for match in _SQL.finditer(detail)]
    return _in_script(detail, 0)


@lru_cache(maxsize=32)  # a waiting session's row asks at every refresh
def warnings_of(detail: str) -> tuple[Phrase, ...]:
    """Return a warning for each kind of harm that `find_dangers` finds, the worst first."""
    found = {danger.warning for danger in find_dangers(detail)}
    return tuple(warning for warning in _WORST_FIRST if warning in found)


def _in_script(script: str, depth: int) -> list[Danger]:
    dangers = []
    for command in split_script(script) if depth < MAX_DEPTH else ():
        start = min(each.start for each in (command, *command.feeders))
        warnings = dict.fromkeys(_warnings(command, depth))
        dangers += [Danger(warning, start, command.end) for warning in warnings]
    return dangers


def _warnings(command: ShellCommand, depth: int) -> Iterator[Phrase]:
    scripts, calls = list(command.substituted), list(_calls(command.words))
    given = [command.document]
    for feeder in command.feeders:
        given += [feeder.document, *feeder.words[1:]] * bool(_is_any(_MENTIONS, feeder.words))
    is_fetched = any(_is_any(_FETCH, feeder.words) for feeder in command.feeders) or any(
        _FETCH.match(script.lstrip()) for script in scripts
    )
    for program, *arguments in calls:
        line = "".join(f"{'_'.join(word.split()) or '_'} " for word in (program, *arguments))
        yield from (w for w, pattern in _PATTERNS.items() if re.match(f"(?:{pattern}) ", line))
        # With the name of a script, a program only reads what it is piped.
        has_script = any(re.fullmatch(r"-[cem]|\S+\.(?:sh|py|js|pl|rb)", a) for a in arguments)
        is_shell = _SHELL.fullmatch(program)
        if is_fetched and (is_shell or _INTERPRETER.fullmatch(program)):
            yield from [DOWNLOADS] * (not has_script or bool(is_shell and command.substituted))
        if is_shell:
            scripts += [*given, " ".join(word for word in arguments if word[:1] not in "-/")]
        elif program in ("ssh", "su", "watch"):
            scripts += [command.document, *(word for word in arguments if " " in word)]
    if any(re.fullmatch(_DISK, target) for target in command.writes):
        yield WIPES
    texts = [] if _is_any(_MENTIONS, command.words) else [*command.words, command.document]
    if any(map(_SQL.search, [*texts, *given] if _is_any(_DATABASE, command.words) else texts)):
        yield DROPS
    for script in dict.fromkeys(scripts):
        yield from (danger.warning for danger in _in_script(script, depth + 1))


def _calls(words: list[str]) -> Iterator[list[str]]:
    """Yield the command, and each that it may run in turn, with the program's bare name first."""
    if not words:
        return
    program, starts = _program(words[0]), range(1)
    if _WRAPPER.fullmatch(words[0]) or _WRAPPER.fullmatch(program):
        starts = range(len(words))
    elif runs := [words.index(word) for word in _RUNS_AFTER.get(program, ()) if word in words]:
        yield [program, *words[1:]]
        starts = range(min(runs) + 1, len(words))
    # Which of a wrapper's options take a value is not known, so any word may be the program.
    for start in starts[:16]:
        yield [program := _program(words[start]), *words[start + 1 :][:MAX_WORDS]]
        if start and program in _RUNS_AFTER:
            yield from _calls(words[start:][:MAX_WORDS])
            return
        if _MENTIONS.fullmatch(program) or words[:2] == ["command", "-v"]:
            return


def _is_any(programs: re.Pattern[str], words: list[str]) -> bool:
    return any(programs.fullmatch(call[0]) for call in _calls(words))


def _program(word: str) -> str:
    return word.rpartition("/")[2].lower().removesuffix(".exe")
