"""The shipped templates, guides and sample project, in Korean and English."""

from pathlib import Path
from string import Template
from typing import Literal

from chillbi.store.preferences import Language
from chillbi.story.folder import files_under
from chillbi.story.project import CHARACTERS, STORY, book_file, prompt_file
from chillbi.story.spec import CrackSpec
from chillbi.story.start_sets import BUILD, PARTS
from chillbi.story.text import read_text, storable

TemplateName = Literal["main_prompt", "character", "prologue", "start_prompt"]
Topic = Literal[
    "workflow",
    "characters",
    "main_prompt",
    "opening",
    "keyword_book",
    "compression",
    "variants",
    "playtest",
]

_HERE = Path(__file__).parent
_PREMISE = {
    "en": "[[the premise: where, when, and what is at stake]]",
    "ko": "[[전제: 무대와 갈등]]",
}


def template(name: TemplateName, language: Language, premise: str = "") -> str:
    form = Template(read_text(_HERE / "templates" / language / f"{name}.md"))
    return form.safe_substitute(premise=premise or _PREMISE[language])


def guide(topic: Topic, language: Language, spec: CrackSpec) -> str:
    """Return a guide with the spec's figures in it: `$limit_entry_body` is `limit.entry_body`."""
    figures = {name.replace(".", "_"): rule["value"] for name, rule in spec.rules.items()}
    return Template(read_text(_HERE / "guides" / language / f"{topic}.md")).substitute(figures)


def blank_project(title: str, premise: str, language: Language) -> dict[str, str]:
    premise = storable(premise).strip()
    return {
        STORY: f"# {' '.join(storable(title).split())}\n\n{premise}".rstrip() + "\n",
        CHARACTERS: "",
        prompt_file("safe"): template("main_prompt", language, premise),
        book_file("default"): "",
        **{f"{BUILD}/{part}": "" for part in PARTS},
    }


def sample_project(language: Language) -> dict[str, bytes]:
    root = _HERE / "sample" / language
    return {file: (root / file).read_bytes() for file in files_under(root)}
