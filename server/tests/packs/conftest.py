import json
import tempfile
from typing import NamedTuple

import pytest

from chillbi.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The temporary folder that packs are staged in."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture
def cli(capsys, scratch):
    """Run `chillbi pack ...` in this process."""

    def run(*arguments):
        capsys.readouterr()
        return Run(main(["pack", *map(str, arguments)]), *capsys.readouterr())

    return run


@pytest.fixture
def add(cli):
    """Install a pack and return its id."""

    def run(path, *flags):
        done = cli("add", path, *flags)
        assert done.status == 0, done.err
        return done.out.split()[-1]

    return run


@pytest.fixture
def listed(cli):
    return lambda: json.loads(cli("list", "--json").out)


@pytest.fixture
def codex(home):
    return home.parent / ".codex" / "pets"
