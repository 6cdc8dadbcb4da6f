"""Korean for the lines that `chillbi setup` and the installer print, which are in English."""

import re

_WHAT = {
    "the server": "서버",
    "Chillbi's hooks": "훅",
    "Chillbi's entries": "칠비 항목",
    "Chillbi's status line": "상태 줄",
    "Chillbi's hooks and status line": "훅과 상태 줄",
    "the server and Chillbi's hooks": "서버와 훅",
    "the server and the plugin's name": "서버와 플러그인 이름",
}
_VERBS = {"add": "추가", "remove": "제거", "update": "갱신"}
_EDIT = re.compile(f"({'|'.join(_VERBS)}) ({'|'.join(_WHAT)}) in (.+)")
_UNTOUCHED = r"(.+) was left untouched: {}\. .+"
# The first pattern that matches the whole line gives its translation.
_LINES = {
    r"write (.+)": r"\1 쓰기",
    r"delete (?:the (?:needless backup|unfinished copy) )?(.+)": r"\1 삭제",
    r"move (.+) into (.+)": r"\1 파일을 \2 폴더로 이동",
    r"run (`.+`)": r"\1 실행",
    r"Already set up\.": "이미 연결되어 있어요.",
    r"Nothing to remove\.": "제거할 것이 없어요.",
    r"Start a new (.+) session\b.+": r"새 \1 세션부터 적용돼요.",
    r"Start (.+) again to use it\.": r"\1 재시작 후 적용돼요.",
    r"Start Codex and trust .+": "Codex를 열고 새 훅을 신뢰해 주세요. 그 전에는 실행되지 않아요.",
    r"Restart Cursor .+": "Cursor 재시작 후 적용돼요. 실제 Cursor로는 시험하지 못했어요.",
    r"Chillbi (\S+) is installed\. .+": r"칠비 \1 설치 완료. 지우려면 chillbi uninstall",
    r"Open a new terminal .+": "새 터미널에서 chillbi 명령을 쓸 수 있어요.",
    r"Claude Code takes the plugin from (.+)": r"Claude Code의 플러그인 위치: \1",
    r".+ the package index cannot be reached\..+": "패키지 저장소에 연결하지 못했어요. "
    "네트워크나 프록시를 확인해 주세요.",
    r"Nothing was installed\.": "아무것도 설치하지 않았어요.",
    r"it has Chillbi's hooks, but not its server": "훅은 있지만 서버가 없어요",
    r"the server's command is gone: (.+)": r"서버 명령이 사라졌어요: \1",
    r"no (?:hooks|plugin), so .+": "훅이 없어서 하는 일을 볼 수 없어요",
    r"its hooks are turned off, .+": "훅이 꺼져 있어서 하는 일을 볼 수 없어요",
    r'"disableAllHooks" is true, .+': "disableAllHooks 때문에 하는 일을 볼 수 없어요",
    r"another release wrote .+": "다른 버전의 훅이라 일부만 볼 수 있어요",
    r"some of its hooks are gone .+": "훅 일부가 없거나 가려져 있어요",
    r"both the plugin and .+": "플러그인과 setup이 둘 다 연결되어 있어요",
    r"the plugin did not load: (.+)": r"플러그인을 불러오지 못했어요: \1",
    r"Claude Code .+ is too old: Chillbi needs (\S+) or later": r"Claude Code \1 이상이 필요해요",
    r"Remove that setting from (.+)\.": r"\1 에서 그 설정을 지워 주세요.",
    r"Remove (.+) in (.+)\.": r"\2 에서 지워 주세요: \1",
    _UNTOUCHED.format("it is read-only"): r"읽기 전용이라 그대로 뒀어요: \1",
    _UNTOUCHED.format("Chillbi did not write it"): r"칠비의 파일이 아니라 그대로 뒀어요: \1",
    _UNTOUCHED.format("(.+)"): r"고칠 수 없는 파일이라 그대로 뒀어요: \1 (\2)",
}


def in_korean(line: str) -> str:
    """Return the line in Korean. One that is not listed, such as a system's error, stays as is."""
    if edit := _EDIT.fullmatch(line):
        return f"{edit[3]}: {_WHAT[edit[2]]} {_VERBS[edit[1]]}"
    for pattern, korean in _LINES.items():
        if match := re.fullmatch(pattern, line):
            return match.expand(korean)
    return line
