"""What a hook's process loads, and the one file that it loads it from."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from chillbi.agents import IDS
from chillbi.core.context import Context
from chillbi.core.snapshot import read_snapshot
from chillbi.wire.address import LOOPBACK, Address, write_address
from tests.agents.events import event
from tests.support import ROOT, SERVER_DIR


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A copy of Chillbi that no hook has run from."""
    copy = tmp_path / "site" / "chillbi"
    unused = shutil.ignore_patterns("__pycache__", "sprites", "story", "window")
    shutil.copytree(SERVER_DIR / "chillbi", copy, ignore=unused)
    (copy / "assets").mkdir()
    shutil.copy(ROOT / "assets" / "catalog.json", copy / "assets")
    monkeypatch.setenv("PYTHONPATH", str(copy.parent))
    return copy


def hook(session, *flags, agent="claude", name="UserPromptSubmit", **fields):
    """Returns what Python's flags printed."""
    command = [sys.executable, "-P", *flags, "-m", "chillbi", "hook", "--agent", agent]
    payload = json.dumps(event(name, **fields) | {"session_id": session}).encode()
    return subprocess.run(command, input=payload, capture_output=True, check=True).stderr.decode()


def bundles(package):
    return list(package.glob("system/__pycache__/*.bundle*"))


def spoil_unnoticed(package):
    """Leave a module that only the bundle can give."""
    source = package / "rules" / "days.py"
    before = source.stat()
    source.write_bytes(b"(" * before.st_size)
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
    shutil.rmtree(package / "rules" / "__pycache__")


def sessions(home):
    return sorted(each["id"] for each in read_snapshot(Context(home))["agents"]["sessions"])


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it needs psutil, which is heavy")
@pytest.mark.parametrize("agent", IDS)
def test_a_hook_needs_only_light_imports(home, agent):
    hook("first")  # the day's first event reads the catalog
    with socket.socket(type=socket.SOCK_DGRAM) as hub:
        hub.bind((LOOPBACK, 0))
        write_address(home, Address(LOOPBACK, 1, 1, "token", hub.getsockname()[1]))
        log = hook("s", "-S", "-X", "importtime", agent=agent)  # -S: no .pth file's imports
    imported = set(re.findall(r"\| +([\w.]+)$", log, re.MULTILINE))
    assert f"chillbi.agents.{agent}" in imported
    assert not imported & {"argparse", "json", "pathlib", "re", "socket", "threading"}


@pytest.mark.parametrize("output", [float("nan"), [1.5] * 100_000], ids=["NaN", "large"])
def test_a_tool_s_odd_output_costs_no_event(home, output):
    hook("s", name="PostToolUse", tool_response=output)
    assert sessions(home) == ["s"]


def test_a_pattern_still_works_where_one_is_needed(home):
    hook("s", cwd="/a/\x1b[31mred")
    assert read_snapshot(Context(home))["agents"]["sessions"][0]["project"] == "red"


def test_the_second_hook_opens_no_module_s_own_file(package, home):
    hook("a")
    spoil_unnoticed(package)
    hook("b")
    (bundle,) = bundles(package)
    bundle.unlink()
    hook("c")
    assert sessions(home) == ["a", "b"]


def test_a_changed_source_counts_at_once(package, home):
    hook("a")
    source = package / "agents" / "hook_format.py"
    source.write_bytes(source.read_bytes().replace(b'or "unknown"', b'+ "-changed"'))
    hook("b")
    hook("c")
    assert sessions(home) == ["a", "b-changed", "c-changed"]


def test_a_copied_installation_runs_its_own_sources(package, home, tmp_path, monkeypatch):
    hook("a")
    copy = shutil.copytree(package, tmp_path / "other" / "chillbi")
    source = copy / "agents" / "hook_format.py"
    source.write_bytes(source.read_bytes().replace(b'or "unknown"', b'+ "-copy"'))
    monkeypatch.setenv("PYTHONPATH", str(copy.parent))
    hook("b")
    assert sessions(home) == ["a", "b-copy"]


def test_a_damaged_bundle_costs_no_event_and_is_written_again(package, home):
    hook("0")
    (bundle,) = bundles(package)
    whole = bundle.read_bytes()
    half = len(whole) // 2
    damages = b"", whole[:20], whole[:half], bytes(half), whole[:half] + bytes(half), b"\xff" * 9
    for number, damaged in enumerate(damages, 1):
        bundle.write_bytes(damaged)
        hook(str(number))
        assert bundle.read_bytes() != damaged
    assert sessions(home) == list("0123456")


def test_a_bundle_that_cannot_be_written_costs_no_event_and_leaves_nothing(package, home):
    hook("a", "-B")
    assert not bundles(package)
    hook("b")
    (bundle,) = bundles(package)
    bundle.unlink()
    bundle.mkdir()
    hook("c")
    assert (sessions(home), bundles(package)) == (["a", "b", "c"], [bundle])


def test_hooks_that_write_it_at_once_leave_one_whole_bundle(package, home):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(hook, "abcd"))
    assert len(bundles(package)) == 1
    spoil_unnoticed(package)
    hook("e")
    assert "e" in sessions(home)
