import re

import pytest

from chillbi import jsontext
from chillbi.toolsets import DEFAULT_TOOLSETS, build_service
from scripts import tool_reference
from tests.support import ROOT

PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]


def prose(page):
    return re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_tool_reference_is_current():
    assert tool_reference.PAGE.read_text(encoding="utf-8") == tool_reference.render(), "make docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), (path, anchor)


def test_the_default_tool_list_stays_within_a_fifth_of_release_1_0_s():
    listing = jsontext.encode(build_service(DEFAULT_TOOLSETS, None).definitions())
    assert len(listing) <= 1.2 * 10022


def test_the_readme_lists_every_page():
    readme = prose(ROOT / "README.md")
    assert [page.name for page in (ROOT / "docs").glob("*.md") if page.name not in readme] == []
