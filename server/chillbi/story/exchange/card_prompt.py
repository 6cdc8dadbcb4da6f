"""Joins a card's prompt fields into one main prompt, and splits an edited prompt again."""

from chillbi.jsontext import Json
from chillbi.story.exchange.foreign_json import exact_text, listed, object_of, text_of
from chillbi.story.folder import within_limit
from chillbi.story.macros import with_char, with_macros_of

DEPTH_PROMPT = "depth_prompt"  # SillyTavern's "character's note", in `extensions`
# The fields that make up the main prompt, and the heading that each gets there.
HEADINGS = {
    "system_prompt": "# Instructions",
    "description": "# Description",
    "personality": "# Personality",
    "mes_example": "# Example dialogue",
    "post_history_instructions": "# Final instructions",
    DEPTH_PROMPT: "# Character's note",
}


def filled(value: object, name: str) -> str:
    """Return the text with the character's name for `{{char}}`, which Crack would not fill in."""
    return with_char(within_limit(text_of(value).encode()).decode(), name).strip()


def given_fields(data: Json) -> dict[str, object]:
    note = object_of(data.get("extensions")).get(DEPTH_PROMPT)
    note = note.get("prompt") if isinstance(note, dict) else note
    return {field: note if field == DEPTH_PROMPT else data.get(field) for field in HEADINGS}


def join_fields(data: Json, name: str) -> str:
    parts = _parts(data, name)
    if len(parts) == 1:
        return "".join(parts.values())
    return "\n\n".join(f"{HEADINGS[field]}\n{text}" for field, text in parts.items())


def edited_fields(data: Json, name: str, prompt: str, notes: list[str]) -> dict[str, str]:
    """Return the card's fields whose text differs in the edited prompt."""
    before, given = _parts(data, name), given_fields(data)
    after = _split(prompt, before)
    if gone := [field for field in before if not after.get(field) and field != DEPTH_PROMPT]:
        notes.append(f"The prompt has lost their sections, so these are empty: {', '.join(gone)}.")
    if DEPTH_PROMPT in before and DEPTH_PROMPT not in after:
        after[DEPTH_PROMPT] = before[DEPTH_PROMPT]
        notes.append(
            f"The card keeps its {DEPTH_PROMPT}. To clear it, leave the heading "
            f"`{HEADINGS[DEPTH_PROMPT]}` in the prompt with nothing under it."
        )
    for field, text in after.items() if len(before) > 1 else ():
        old = before.get(field, "").split("\n")
        if new := [line for line in text.split("\n") if line.startswith("# ") and line not in old]:
            notes.append(f"A card has no field for {listed(new)}, so that text is in {field}.")
    return {
        field: with_macros_of(exact_text(given[field]), after.get(field, ""), name)
        for field in HEADINGS
        if after.get(field, "") != before.get(field, "")
    }


def _parts(data: Json, name: str) -> dict[str, str]:
    texts = {field: filled(value, name) for field, value in given_fields(data).items()}
    return {field: text for field, text in texts.items() if text}


def _split(prompt: str, before: dict[str, str]) -> dict[str, str]:
    lines = prompt.split("\n")
    starts = sorted(_heading_lines(lines, before).items()) if len(before) > 1 else []
    if not starts:
        own = [field for field in before if field != DEPTH_PROMPT] or list(before)
        return {own[0] if len(own) == 1 else "description": prompt}
    ends = [at for at, _ in starts[1:]] + [len(lines)]
    texts = {
        field: "\n".join(lines[at + 1 : end]).strip()
        for (at, field), end in zip(starts, ends, strict=True)
    }
    if above := "\n".join(lines[: starts[0][0]]).strip():
        # It is the first field under a heading of the author's, or else new text for that field.
        field = next(iter(before)) if next(iter(before)) not in texts else starts[0][1]
        texts[field] = f"{above}\n\n{texts.get(field, '')}".strip()
    return texts


def _heading_lines(lines: list[str], before: dict[str, str]) -> dict[int, str]:
    """Return each field by the line of its heading. A field's text may repeat a heading."""
    found, earlier = {}, list[str]()
    everything = [line for text in before.values() for line in text.split("\n")]
    for field, text in before.items():
        heading = HEADINGS[field]
        places = [at for at, line in enumerate(lines) if line.rstrip() == heading]
        if len(places) == 1 + [line.rstrip() for line in everything].count(heading):
            places = places[[line.rstrip() for line in earlier].count(heading) :]
        else:
            places.sort(key=lambda at: lines[at + 1 : at + 2] != text.split("\n")[:1])
        if places:
            found[places[0]] = field
        earlier += text.split("\n")
    return found
