"""`install.ps1` in PowerShell for Linux. Scripts stand in for `start.cmd` and for uv."""

import os
import shutil
import subprocess

import pytest

from tests.support import ROOT, need, posix_only

pytestmark = [posix_only, pytest.mark.install]


def test_it_passes_its_arguments_on_and_gets_a_python_only_when_asked(tmp_path):
    need(pwsh := shutil.which("pwsh"), "PowerShell")
    (clone := tmp_path / "내 clone [1]" / "server").mkdir(parents=True)
    script = shutil.copy(ROOT / "install.ps1", clone.parent)
    app = tmp_path / "chillbi-app"
    stand_ins = {
        clone / "start.cmd": f'[ -d "{app}/python" ] || exit 41; echo "started $*"; exit 7',
        tmp_path / "uv": 'mkdir -p "$UV_PYTHON_INSTALL_DIR"',
    }
    for path, line in stand_ins.items():
        path.write_text(f"#!/bin/sh\n{line}\n")
        path.chmod(0o755)
    env = os.environ | {"LOCALAPPDATA": str(tmp_path), "PATH": f"{tmp_path}:{os.defpath}"}
    env |= {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}

    def run(*flags):
        command = [pwsh, "-NoProfile", "-File", script, *flags]
        done = subprocess.run(command, env=env, input="n\n", capture_output=True, text=True)
        return done.returncode, done.stdout.splitlines()[-1]

    assert run() == (1, "Nothing was changed.") and not app.exists()
    assert run("--yes", "--plugin") == (7, "started --install --yes --plugin")
