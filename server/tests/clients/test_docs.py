import re
from pathlib import Path

from chillbi.agents import find_adapter
from scripts import agent_table
from tests.clients.recipes import RECIPES


def test_the_table_of_abilities_is_current():
    assert agent_table.PAGE.read_text(encoding="utf-8") == agent_table.render(), "make docs"


def test_the_table_names_the_versions_that_are_tested():
    suite = Path(__file__).with_name("suite.mk").read_text(encoding="utf-8")
    pinned = dict(re.findall(r"^package\.(\w+) := \S+(?:@|==)(\S+)", suite, re.MULTILINE))
    assert pinned == {agent: find_adapter(agent).can.tested_with for agent in RECIPES}
