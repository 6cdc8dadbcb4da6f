"""Saying in plain words what *Always allow* would set, for how long and where."""

from collections.abc import Sequence
from itertools import groupby

from chillbi.rules.sessions.permissions import Grant, GrantKind, GrantScope
from chillbi.sprites.palette import MUTED
from chillbi.window.model.words import Phrase, Words
from chillbi.window.paint.verbatim import spelled_out
from chillbi.window.panels.permission.grid import command_rows
from chillbi.window.panels.permission.pages import PageRow
from chillbi.window.panels.permission.prose import Gap, TextRow, wrapped

SCOPES: dict[GrantScope, Phrase] = {
    "session": Phrase(
        "Until this session ends, it may without asking:",
        "이 세션이 끝날 때까지 묻지 않고 허용해요.",
    ),
    "until_restart": Phrase(
        "Until the agent is restarted, its sessions in this project may without asking:",
        "에이전트를 다시 시작할 때까지 이 프로젝트의 모든 세션에서 묻지 않고 허용해요.",
    ),
    "own_project": Phrase(
        "From now on, your sessions in this project may without asking:",
        "앞으로 계속, 이 프로젝트의 내 모든 세션에서 묻지 않고 허용해요.",
    ),
    "shared_project": Phrase(
        "From now on, the sessions of everyone who shares this project may without asking:",
        "앞으로 계속, 이 프로젝트를 함께 쓰는 모든 사람의 세션에서 묻지 않고 허용해요.",
    ),
    "everywhere": Phrase(
        "From now on, your sessions in every project may without asking:",
        "앞으로 계속, 모든 프로젝트의 내 세션에서 묻지 않고 허용해요.",
    ),
}
KINDS: dict[GrantKind, Phrase] = {
    "run_exactly": Phrase("Run exactly this command", "정확히 이 명령 실행"),
    "run_starting": Phrase("Run any command that starts with", "다음으로 시작하는 모든 명령 실행"),
    "run_matching": Phrase(
        "Run any command like this, where * is any text",
        "다음 형태의 모든 명령 실행 (*는 아무 내용)",
    ),
    "read_folder": Phrase("Read any file in or under", "다음 폴더 아래의 모든 파일 읽기"),
    "edit_folder": Phrase("Change any file in or under", "다음 폴더 아래의 모든 파일 수정"),
    "edit_anything": Phrase("Make, change and delete any file", "모든 파일 생성, 수정, 삭제"),
    "fetch_domain": Phrase("Fetch any page from", "다음 도메인의 모든 페이지 가져오기"),
    "use_tool": Phrase("Use this tool in any way", "다음 도구를 어떤 인자로든 사용"),
    "add_folder": Phrase(
        "Use this as a working folder, and read any file in it",
        "다음 폴더를 작업 폴더로 쓰고 그 안의 모든 파일 읽기",
    ),
    "accept_edits": Phrase(
        "Make, change, move and delete files in its working folders",
        "작업 폴더 안의 파일 생성, 수정, 이동, 삭제",
    ),
}
RULE = Phrase("Rule: {rule}", "규칙: {rule}")
MODE = Phrase("Mode: {rule}", "모드: {rule}")
SAVED = Phrase(
    "Saved in {file}, where you can remove it.", "{file}에 저장되고, 거기서 지울 수 있어요."
)


def grant_rows(grants: Sequence[Grant], words: Words, width: float) -> list[PageRow]:
    rows: list[PageRow] = []
    for (scope, file), group in groupby(grants, lambda grant: (grant.scope, grant.file)):
        rows += [Gap(12)] * bool(rows)
        rows += wrapped(TextRow(words(SCOPES[scope]), weight="bold"), width)
        for grant in group:
            rows += [Gap(), *wrapped(TextRow(words(KINDS[grant.kind])), width)]
            rows += command_rows(grant.target, width) if grant.target else []
            if grant.rule:
                phrase = MODE if grant.kind == "accept_edits" else RULE
                rows += _note(words(phrase, rule=spelled_out(grant.rule)), width)
        if file:
            rows += [Gap(), *_note(words(SAVED, file=file), width)]
    return rows


def _note(words: str, width: float) -> list[TextRow]:
    return wrapped(TextRow(words, 12, colour=MUTED), width)
