"""The stories folder: its projects, which one is current, its trash and its lock."""

import os
import shutil
import uuid
from collections.abc import Mapping
from pathlib import Path

from chillbi import jsontext
from chillbi.errors import Refusal
from chillbi.story.folder import PRIVATE, free_stamp, subfolders
from chillbi.story.names import checked_name, find, lookup, name_from
from chillbi.story.project import MARKERS, Project
from chillbi.story.spec import CrackSpec, load_spec
from chillbi.system.files import read_object, replace, write_atomic
from chillbi.system.home import make_private_folder
from chillbi.system.lock import FileLock

STATE_VERSION = 1


def stories_folder(home: Path) -> Path:
    chosen = os.environ.get("CHILLBI_STORIES")
    return Path(os.path.abspath(os.path.expanduser(chosen))) if chosen else home / "stories"


def is_project(folder: Path) -> bool:
    return any((folder / marker).exists() for marker in MARKERS)


class Library:
    """The stories folder. Each server keeps its own current project, whatever others choose."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._current: str | None = None
        self.root = stories_folder(home)
        self._state = self.root / PRIVATE / "current.json"
        self._trash = self.root / PRIVATE / "trash"

    @property
    def spec(self) -> CrackSpec:
        return load_spec(self.root)

    def lock(self) -> FileLock:
        if self.root.parent == self._home:
            make_private_folder(self._home)
            make_private_folder(self.root)
        return FileLock(self.root / PRIVATE / "lock")

    def names(self) -> list[str]:
        return [name for name in subfolders(self.root) if is_project(self.root / name)]

    def find(self, name: str) -> Project:
        return Project(self.root / find(name, self.names(), "project"))

    def current_name(self) -> str | None:
        """Return this server's choice, else any server's last one, else the only project."""
        if self._current is None:
            names = self.names()
            last = lookup(str(read_object(self._state).get("project", "")), names)
            self._current = last or (names[0] if len(names) == 1 else None)
        return self._current if self._current and is_project(self.root / self._current) else None

    def current(self) -> Project:
        if (name := self.current_name()) is None:
            names = ", ".join(self.names())
            way = f"switch_project with one of: {names}" if names else "create_project"
            raise Refusal(f"No project is open in {self.root}. Call {way}.")
        return Project(self.root / name)

    def switch(self, project: Project) -> Project:
        state = {"version": STATE_VERSION, "project": project.name}
        write_atomic(self._state, jsontext.encode(state), sync=False)
        self._current = project.name
        return project

    def create(self, title: str, name: str | None, files: Mapping[str, bytes]) -> Project:
        """Make a project and switch to it. A failure leaves no partial project."""
        taken = self._taken_names()
        name = name_from(title, taken) if name is None else checked_name(name, "project")
        if lookup(name, taken):
            raise Refusal(f"{name} exists. Give another project_name, or call switch_project.")
        draft = self.root / PRIVATE / f"draft-{uuid.uuid4().hex}"
        try:
            for file, data in files.items():
                (draft / file).parent.mkdir(parents=True, exist_ok=True)
                (draft / file).write_bytes(data)
            return self._move_in(draft, name)
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def _taken_names(self) -> list[str]:
        return [path.name for path in self.root.iterdir()]

    def _move_in(self, folder: Path, name: str) -> Project:
        replace(folder, self.root / name)
        try:
            return self.switch(Project(self.root / name))
        except OSError:
            replace(self.root / name, folder)
            raise

    def delete(self, project: Project, now: float) -> str:
        stamp = free_stamp(self._trash, now)
        (self._trash / stamp).mkdir(parents=True)
        replace(project.root, self._trash / stamp / project.name)
        return f"{stamp}/{project.name}"

    def deleted(self) -> list[str]:
        """Return the backup ids of deleted projects, newest first."""
        stamps = subfolders(self._trash)[::-1]
        return [f"{s}/{path.name}" for s in stamps for path in (self._trash / s).iterdir()]

    def undelete(self, backup: str) -> Project:
        source, taken = self._trash / backup, self._taken_names()
        name = name_from(source.name, taken) if lookup(source.name, taken) else source.name
        return self._move_in(source, name)
