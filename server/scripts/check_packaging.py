"""`make test-packaging`: install Chillbi as strangers do, and see it open the pet and serve tools.

It installs the last commit, from a wheel built from the sdist and from a git URL. Needs Xvfb.
"""
# mypy: allow-untyped-calls

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support import ROOT, StdioServer, Xvfb, end_detached

MAX_WHEEL_BYTES = 10_000_000
TOOLS = ROOT / ".scratch" / "installers"


def run(*command: object, **variables: str) -> str:
    words = list(map(str, command))
    done = subprocess.run(words, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, f"{words}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def find_python(version: str) -> str:
    pyenv = sorted(Path.home().glob(f".pyenv/versions/{version}.*/bin/python"))
    python = str(pyenv[-1]) if pyenv else shutil.which(f"python{version}")
    if python is None:
        raise SystemExit(f"This check needs Python {version} with Tk, as python{version}.")
    return python


def lowest_versions() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = project["dependencies"] + project["optional-dependencies"]["http"]
    return [re.sub(r">=([\d.]+).*", r"==\1", requirement) for requirement in declared]


def install(installer: str, source: str, python: str, folder: Path) -> Path:
    """The folder that holds the `chillbi` command."""
    scripts = folder / "bin"
    if installer == "pipx":
        places = {"PIPX_HOME": str(folder), "PIPX_BIN_DIR": str(scripts)}
        run(TOOLS / "bin" / "pipx", "install", "--python", python, source, **places)
    elif installer == "uv tool":
        places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(scripts)}
        run(TOOLS / "bin" / "uv", "tool", "install", "--python", python, source, **places)
    else:
        run(python, "-m", "venv", folder)
        run(
            scripts / "pip",
            "install",
            source,
            *(lowest_versions() if "lowest" in installer else ()),
        )
    return scripts


def use(scripts: Path, user: Path, display: str) -> None:
    user.mkdir()
    env = {"HOME": str(user), "PATH": os.defpath, "DISPLAY": display, "CHILLBI_WS_PORT": "0"}
    toolsets = "pet,breaks,units,story"
    server = StdioServer("--toolsets", toolsets, command=[scripts / "chillbi"], env=env, cwd=user)
    try:
        assert server.call("pull_gacha")["was_free"]
        assert (window := server.call("open_pet_window"))["opened"], window
        assert server.call("pet_say", text="안녕!")["broadcasted"]
        assert server.call("take_a_break")["summary"]
        assert server.call("convert_length", value=1, from_unit="m", to_unit="cm")["value"] == 100
        server.call("create_sample_project")
        assert server.call("audit_project")["passed"]
        subprocess.run([scripts / "chillbi", "doctor"], env=env, check=True, capture_output=True)
        assert server.call("close_pet_window")["had_window"]
        assert (log := (user / ".chillbi" / "window.log").read_text("utf-8")) == "", log
    finally:
        server.kill()
        end_detached(user / ".chillbi")


def main() -> None:
    run(sys.executable, "-m", "venv", TOOLS)
    run(TOOLS / "bin" / "pip", "install", "build", "pipx", "uv")
    with TemporaryDirectory() as name, Xvfb() as display:
        scratch = Path(name)
        run("git", "clone", ROOT, scratch / "clone")
        run(TOOLS / "bin" / "pyproject-build", "--outdir", scratch, scratch / "clone")
        (wheel,) = scratch.glob("*.whl")
        print(f"{wheel.name}: {wheel.stat().st_size / 1e6:.1f} MB")
        assert wheel.stat().st_size < MAX_WHEEL_BYTES
        sources = {"wheel": str(wheel), "git": f"git+{(scratch / 'clone').as_uri()}"}
        cases = [
            (i, s, v) for i in ("pip", "pipx", "uv tool") for s in sources for v in ("3.11", "3.13")
        ]
        cases.append(("pip, lowest versions", "wheel", "3.11"))
        for number, (installer, source, version) in enumerate(cases):
            folder = scratch / f"case {number}"
            scripts = install(installer, sources[source], find_python(version), folder)
            use(scripts, scratch / f"사용자 {number}", display.name)
            print(f"ok: {installer}, from {source}, on Python {version}", flush=True)


if __name__ == "__main__":
    main()
