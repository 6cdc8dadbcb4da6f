"""A user with a bare home, who has a copy of the repository."""

import os
import shutil
import subprocess
import sys

from tests.support import ROOT

WHEELS = ROOT / ".scratch" / "install-wheels"
_LEFT_OUT = shutil.ignore_patterns(".git", ".venv", ".scratch", ".*cache*", "__pycache__", "tests")


class User:
    def __init__(self, folder, name='홍 길동\'s "$home" 100%'):
        self.folder, self.home, self.bin = folder, folder / name, folder / "bin"
        for each in (self.home, self.bin):
            each.mkdir()
        (self.bin / "python3").symlink_to(os.path.realpath(sys.executable))
        self.app = self.home / ".local" / "share" / "chillbi-app"
        self.command = self.home / ".local" / "bin" / "chillbi"
        self.env = {
            "HOME": str(self.home),
            "PATH": f"{self.bin}:/usr/bin:/bin",
            "SHELL": "/bin/bash",
            "LANG": "C.UTF-8",
            "CHILLBI_WS_PORT": "0",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": WHEELS.as_uri(),
        }

    def clone(self, version=None):
        clone = self.folder / "내 clone"
        shutil.copytree(ROOT, clone, ignore=_LEFT_OUT)
        if version:
            source = f'"""A later release."""\n\n__version__ = "{version}"\n'
            (clone / "server" / "chillbi" / "__init__.py").write_text(source)
        return clone

    def run(self, *command, answer="", status=0, **variables):
        done = subprocess.run(
            list(map(str, command)),
            env=self.env | variables,
            cwd=self.folder,
            input=answer,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def install(self, *flags, version=None, **options):
        """Run `install.sh` from a clone, and delete the clone."""
        clone = self.clone(version)
        try:
            return self.run(clone / "install.sh", *flags, **options)
        finally:
            shutil.rmtree(clone)

    def in_new_shell(self, line):
        return self.run("bash", "-i", "-c", line)

    def files(self):
        """Return each path in the home, with a file's content."""
        return {
            path.relative_to(self.home).as_posix(): path.is_file() and path.read_bytes()
            for path in self.home.rglob("*")
        }
