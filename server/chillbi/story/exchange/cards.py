"""Character Cards, V1 to V3. What a project has no place for is kept, and exported again."""

import re

from chillbi import jsontext
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.resources import ASSETS
from chillbi.story import start_sets
from chillbi.story.exchange import lore, png
from chillbi.story.exchange.lore import text_of
from chillbi.story.exchange.parcel import KEPT_PICTURE, Parcel, check_size, encoded, kept_source
from chillbi.story.folder import within_limit
from chillbi.story.names import MAX_NAME
from chillbi.story.project import STORY, Project, Variant, prompt_file
from chillbi.story.start_sets import BUILD, PARTS, PROLOGUE, START_PROMPT

# The fields that make up the main prompt, and the heading that each gets there.
_PROMPT_FIELDS = {
    "system_prompt": "Instructions",
    "description": "Description",
    "personality": "Personality",
    "mes_example": "Example dialogue",
    "post_history_instructions": "Final instructions",
}
_REQUIRED_TEXT = ("name", "scenario", "first_mes", "creator_notes", "creator", "character_version")
_CHAR = re.compile(r"\{\{char\}\}|<bot>|<char>", re.I)
_PORTRAIT = ASSETS / "portraits" / "white_tteok.png"


def read_card(source: object, fallback_title: str, picture: bytes | None = None) -> Parcel:
    data = lore.data_of(source) if isinstance(source, dict) else {}
    if not isinstance(source, dict) or not (lore.is_card(source) or "first_mes" in data):
        raise Refusal(
            "This JSON is neither a Character Card (it would have `spec` or `first_mes`) nor a "
            "World Info book (`entries`)."
        )
    title = " ".join(text_of(data.get("name")).split()) or fallback_title
    scenario, greetings = _with_name(data, data.get("scenario")), _greetings(data)
    check_size("The card", [len(scenario)] * len(greetings))  # each start set gets a copy
    texts = {
        STORY: f"# {title}\n\n{text_of(data.get('creator_notes'))}".rstrip() + "\n",
        prompt_file("default"): _main_prompt(data),
        f"{BUILD}/{PROLOGUE}": _with_name(data, greetings[0]),
        f"{BUILD}/{START_PROMPT}": scenario,
    }
    for order, greeting in enumerate(greetings if len(greetings) > 1 else [], 1):
        opening, name = [_with_name(data, greeting), scenario], f"greeting-{order}"
        texts |= start_sets.set_files(name, name, order, opening, default=order == 1)
    files, notes = lore.read_lorebook(source)
    files |= {file: within_limit(content) for file, content in encoded(texts).items()}
    return Parcel("card", title, files | ({KEPT_PICTURE: picture} if picture else {}), notes)


def write_card(project: Project, variant: Variant | None, *, as_png: bool) -> bytes:
    source = kept_source(project)
    kept = {} if lore.is_lorebook(source) else lore.data_of(source)
    data: Json = {"tags": [], "extensions": {}} | {k: v for k, v in kept.items() if v is not None}
    for name in (*_REQUIRED_TEXT, *_PROMPT_FIELDS):
        data.setdefault(name, "")
    prompt = project.main_prompt(variant).strip()
    if prompt != _main_prompt(kept):
        data |= dict.fromkeys(_PROMPT_FIELDS, "") | {"description": prompt}
    # Text that was not edited goes back as it came, with its {{char}} macros.
    originals = {_with_name(kept, t): text_of(t) for t in (kept.get("scenario"), *_greetings(kept))}
    chosen = start_sets.chosen_set(project)
    files = [start_sets.opening_file(project, part) for part in PARTS]
    files += [each.file(PROLOGUE) for each in start_sets.list_sets(project) if each != chosen]
    texts = [project.text(file).strip() for file in files]
    first, scenario, *others = (originals.get(text, text) for text in texts)
    data |= {
        "name": project.title,
        "first_mes": first,
        "scenario": scenario,
        "alternate_greetings": others,
        "character_book": lore.write_character_book(project.book(variant).entries, source),
    }
    v2 = {"spec": "chara_card_v2", "spec_version": "2.0", "data": data}
    v3_data = {"group_only_greetings": [], **data}
    v3 = {"spec": "chara_card_v3", "spec_version": "3.0", "data": v3_data}
    if not as_png:
        return jsontext.encode(v3 if source.get("spec") == v3["spec"] else v2, pretty=True)
    picture = project.root / KEPT_PICTURE if project.has(KEPT_PICTURE) else _PORTRAIT
    cards = {"chara": jsontext.encode(v2), "ccv3": jsontext.encode(v3)}
    return png.with_cards(picture.read_bytes(), cards)


def lost_start_prompts(project: Project) -> list[str]:
    """A note for the start sets whose own start prompt a card, with one scenario, cannot hold."""
    scenario = project.text(start_sets.opening_file(project, START_PROMPT)).strip()
    sets = start_sets.list_sets(project)
    lost = [s.id for s in sets if project.text(s.file(START_PROMPT)).strip() not in ("", scenario)]
    return [f"These sets' start prompts are left out: {', '.join(lost[:20])}."] if lost else []


def _with_name(data: Json, value: object) -> str:
    """With the character's name for its macro, which Crack would not fill in."""
    name = text_of(data.get("nickname") or data.get("name"))[:MAX_NAME]
    text = within_limit(text_of(value).encode()).decode()
    return _CHAR.sub(lambda _: name, text).strip()


def _greetings(data: Json) -> list[object]:
    others = data.get("alternate_greetings")
    return [data.get("first_mes"), *filter(text_of, others if isinstance(others, list) else ())]


def _main_prompt(data: Json) -> str:
    parts = {title: _with_name(data, data.get(name)) for name, title in _PROMPT_FIELDS.items()}
    filled = {title: text for title, text in parts.items() if text}
    if len(filled) == 1:
        return "".join(filled.values())
    return "\n\n".join(f"# {title}\n{text}" for title, text in filled.items())
