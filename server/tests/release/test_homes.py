"""What holds for the home of every release since 1.1."""

import json
import shutil
from importlib import import_module

import pytest

from chillbi.store.formats import parse_live
from chillbi.window.model.prefs import DECLARED, Prefs
from chillbi.window.panels import find_panels
from tests.support import FIXTURES

PREFERENCES = {"home-1.1": 9, "home-1.2": 6}  # how many each has


@pytest.mark.parametrize(("name", "count"), PREFERENCES.items())
def test_the_preferences(home, name, count):
    shutil.copytree(FIXTURES / name, home)
    stored = json.loads((home / "window-prefs.json").read_bytes())
    del stored["schema_version"]
    assert len(stored) == count
    import_module("chillbi.window.app")  # its parts and the panels declare the settings
    find_panels()
    assert {key: Prefs(home)[DECLARED[key]] for key in stored} == stored


@pytest.mark.parametrize("name", PREFERENCES)
def test_no_key_that_came_later_counts_as_an_impossible_value(name):
    path = FIXTURES / name / "live.json"
    assert parse_live(path.read_bytes(), path, 0)[1] == []
