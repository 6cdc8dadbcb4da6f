"""Leaving the commands out of a model's sentence, for a bubble that appears unasked."""

import re

from chillbi.window.model.words import Phrase, Words

LEFT_OUT = Phrase("[command]", "[명령]")

_IN_BACKTICKS = re.compile(r"`+([^`]*)(?:`+|$)")  # a long sentence may have been cut inside them
# With no backticks, a command is known by its first words or by an option. Where it ends is not
# known, so it takes the rest of its clause, up to any Korean.
_BARE = re.compile(
    r"""(?<![\w./-])
    (?: sudo\ | ssh\ \S+@\S+ | (?:rm|curl|wget|chmod|chown|bash|sh|python3?|node)\ \S*[./]\w
      | (?:git|gh|npm|pnpm|yarn|pip|uv|cargo|docker|kubectl|terraform)
        \ (?:push|pull|reset|rebase|checkout|clean|commit|run|test|install|publish|exec|rm|delete
            |apply|destroy)\b
      | (?!(?:the|an?|new|with|and|or|to|of|for)\ )[a-z][\w.-]*(?=\ --?[a-zA-Z])
    )
    (?:(?![.,;:?!](?:\ |$))[ -~•])*""",
    re.VERBOSE | re.ASCII,
)


def without_commands(line: str, words: Words) -> str:
    """Replace each command with a word for it. One word in backticks is a name, and stays."""
    mark = words(LEFT_OUT)
    line = _IN_BACKTICKS.sub(lambda code: mark if " " in code[1].strip() else code[1], line)
    return _BARE.sub(lambda command: mark + " " * command[0].endswith(" "), line)
