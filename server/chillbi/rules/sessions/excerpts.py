"""Choosing the few words of a prompt, a reply or an error that a row has room for."""

import re

from chillbi.rules.speech import one_line

LINE, PARAGRAPH = 200, 600  # characters

# A prompt that is one of these goes on with the task before it.
_FOLLOW_UP = (
    r"(?i)(?:(?:y|yes|yep|yeah|no|ok|okay|sure|please|thanks|thank you|continue|proceed|go|go on"
    r"|go ahead|keep going|do it|again|try again|retry|\d|응|네|예|아니|그래|좋아|고마워|ㅇㅇ"
    r"|계속(?:해|해 ?줘)?|진행(?:해|해 ?줘)?)\b[ ,.!]*){1,4}"
)
# A reply's sentence that is one of these says nothing.
_FILLER = (
    r"(?i)(?:(?:all )?done|all set|ok|okay|sure|great|perfect|excellent|got it|alright|summary"
    r"|you['\u2019]re (?:absolutely )?right|here['\u2019]s (?:a|the) summary.*|네|좋아요|완료|요약"
    r"|완료했습니다|알겠습니다)\W*"
)
_SENTENCE_END = (
    r"(?:(?<=[.!?])|(?<=[.!?][\"')\u201d]))(?<!e\.g\.)(?<!i\.e\.)(?<!\bvs\.)\s+"
    r"|(?<=[\u3002\uff01\uff1f])"
)
_ITEM = r"(?:[-*+•]|\w[.)]|\d\d[.)]) (?:\[[ x]\] )?"
_QUESTION_MARKS = ("?", "\uff1f")


def clipped(text: str, size: int = LINE) -> str:
    line = one_line(text)
    return line if len(line) <= size else line[: size - 1].rstrip() + "…"


def task_of(prompt: str) -> str:
    """Return the prompt's first line, or "" if it only tells the agent to go on."""
    if re.fullmatch(_FOLLOW_UP, prompt.strip()):
        return ""
    lines = (line.lstrip("#> ") for line in prompt.splitlines() if not _is_markup(line))
    return clipped(next(filter(None, lines), ""))


def gist_of(reply: str) -> str:
    """Return the reply's closing question, or else its first sentence that says something."""
    if question := closing_question(reply):
        return question
    lines = _lines(reply)
    sentences = [s for line in lines if line[0] != "#" for s in _sentences(_plain(line))]
    telling = [sentence for sentence in sentences if not re.fullmatch(_FILLER, sentence)]
    return clipped(next(iter(telling or sentences or map(_plain, lines)), "").removesuffix(":"))


def closing_question(reply: str) -> str:
    """Return the question that ends the reply, perhaps before a list of choices, or ""."""
    asked = ""
    for line in reversed(_lines(reply)):
        plain, is_choice = _plain(line), re.match(_ITEM, line)
        if plain.rstrip(" )\"'\u201d").endswith(_QUESTION_MARKS):
            asked = _sentences(plain)[-1]  # of a list of questions, the first is taken
        if not is_choice:
            break
    return clipped(asked)


def paragraph_of(reply: str) -> str:
    return clipped(" ".join(map(_plain, _lines(reply))), PARAGRAPH)


def error_of(text: str) -> str:
    """Return the message of an error, without the JSON that a client may have left around it."""
    found = re.search(r'"message": ?"((?:[^"\\]|\\.)+)', text)
    if found and '\\"message\\"' in found[1]:  # one error inside another
        return error_of(found[1].replace('\\"', '"'))
    if found:
        text = found[1].replace("\\n", " ").replace('\\"', '"')
    elif text.startswith("[API Error: "):
        text = text.removeprefix("[API Error: ").replace("]", "", 1)
    return clipped(text.removeprefix("API Error: "), PARAGRAPH // 2)


def _is_markup(line: str) -> bool:
    return bool(re.fullmatch(r"\s*(?:</?[\w-]+[^<>]*>|```\w*|[-=*_ ]{3,})\s*", line))


def _lines(reply: str) -> list[str]:
    """Return the lines that have words, without blocks of code and tables."""
    prose = re.sub(r"(?ms)^\s*(```|~~~).*?(?:^\s*\1|\Z)", "", reply)
    lines = (line.strip() for line in prose.splitlines())
    return [line for line in lines if re.search(r"\w", line) and not line.startswith("|")]


def _plain(line: str) -> str:
    """Remove Markdown's marks. Code stays as it is, and keeps its backticks if it has a space."""
    parts = re.sub(rf"^(?:#+ |> )*(?:{_ITEM})?", "", line.replace("\0", "")).split("`")
    code = [f"\0{number}\0" if number % 2 else part for number, part in enumerate(parts)]
    parts = [f"`{part}`" if " " in part.strip() else part for part in parts]
    text = re.sub(r"!?\[([^\[\]]*)\]\([^()]*\)", r"\1", "".join(code))
    for _ in range(2):  # emphasis may be nested
        text = re.sub(
            r"(?a)(?<![\w*])(\*{1,3}|~~|_(?!_))(?=\S)(.+?)(?<=\S)\1(?![\w*])", r"\2", text
        )
    return re.sub(r"\0(\d+)\0", lambda found: parts[int(found[1])], text).strip()


def _sentences(line: str) -> list[str]:
    sentences: list[str] = []
    for piece in filter(None, re.split(_SENTENCE_END, line)):
        if sentences and sentences[-1].count("`") % 2:  # as in `git add . && git commit`
            sentences[-1] += f" {piece}"
        else:
            sentences.append(piece)
    return sentences
