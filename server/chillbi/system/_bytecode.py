"""One file with the bytecode of every module that a hook's process imports.

There are some sixty, and searching for each and opening its `.pyc` costs more than applying the
event. The file follows the rules of a `.pyc`: it is in `__pycache__`, an entry counts only while
its source has the same time and size, and it may be missing, cut short or unwritable.

It holds the length of an index, the index, and each module's code, the last two in `marshal` form.
"""

import marshal
import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import cache_from_source
from types import CodeType

_Stamp = tuple[int, int]
_Entry = tuple[str, _Stamp, int, int]  # a source's path and stamp; its code's offset and length
_LENGTH_BYTES = 3
_DAMAGED = (OSError, EOFError, ValueError, TypeError)


def use_bundle() -> None:
    """Import from the file from now on. What it lacks is imported as usual."""
    sys.meta_path.insert(0, _Bundle(cache_from_source(__file__).removesuffix("pyc") + "bundle"))


def update_bundle() -> None:
    """If the file is in use, add what was imported without it. Raises OSError."""
    for finder in sys.meta_path:
        if isinstance(finder, _Bundle):
            finder.update()


class _Loader(SourceFileLoader):
    code: CodeType

    def get_code(self, fullname: str) -> CodeType:
        return self.code


class _Bundle:
    def __init__(self, path: str) -> None:
        self._path = path
        # Whatever decides which file a name means. Several Pythons may share one checkout.
        self._owner = sys.version, __file__, *sys.path
        self._index: dict[str, _Entry] = {}
        self._missed: list[str] = []
        self._fd = -1
        try:
            self._fd = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
            size = int.from_bytes(os.read(self._fd, _LENGTH_BYTES))
            owner, index = marshal.loads(os.read(self._fd, size))
        except _DAMAGED:
            return
        if owner == self._owner:
            self._index, self._start = index, _LENGTH_BYTES + size

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if (code := self._code(name)) is None:
            self._missed.append(name)
            return None
        loader = _Loader(name, self._index[name][0])
        loader.code = code
        spec = ModuleSpec(name, loader, origin=loader.path)
        spec.has_location, spec.cached = True, self._path
        if loader.path.endswith(os.sep + "__init__.py"):
            spec.submodule_search_locations = [os.path.dirname(loader.path)]
        return spec

    def _code(self, name: str) -> CodeType | None:
        if name not in self._index:
            return None
        source, stamp, offset, length = self._index[name]
        try:
            if _stamp(source) != stamp:
                return None
            # Python calls finders under its import lock, so no other thread moves the position.
            os.lseek(self._fd, self._start + offset, os.SEEK_SET)
            code = marshal.loads(os.read(self._fd, length))
        except _DAMAGED:
            return None
        return code if isinstance(code, CodeType) else None

    def update(self) -> None:
        added = {name: path for name in self._missed if (path := _source_of(name))}
        folder = os.path.dirname(self._path)
        if not added or sys.dont_write_bytecode or not os.access(folder, os.W_OK):
            return
        data = self._pack({name: entry[0] for name, entry in self._index.items()} | added)
        self._index = {}
        if self._fd >= 0:
            os.close(self._fd)  # Windows cannot replace an open file
        # Not `files.write_atomic`: on Windows that waits for other hooks to close the file.
        draft = f"{self._path}.{os.getpid()}"
        try:
            with open(draft, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())  # a hole from a power cut could crash every later hook
            os.replace(draft, self._path)
        finally:
            if os.path.exists(draft):
                os.unlink(draft)

    def _pack(self, sources: dict[str, str]) -> bytes:
        index: dict[str, _Entry] = {}
        codes = bytearray()
        for name, path in sources.items():
            if os.path.exists(path):
                stamp = _stamp(path)  # before the code, so that an edit between them is seen
                code = marshal.dumps(SourceFileLoader(name, path).get_code(name))
                index[name] = path, stamp, len(codes), len(code)
                codes += code
        head = marshal.dumps((self._owner, index))
        return len(head).to_bytes(_LENGTH_BYTES) + head + codes


def _stamp(path: str) -> _Stamp:
    status = os.stat(path)
    return status.st_mtime_ns, status.st_size


def _source_of(name: str) -> str | None:
    """None for a module that is built in, compiled, or not loaded."""
    loader = getattr(sys.modules.get(name), "__loader__", None)
    return loader.path if type(loader) is SourceFileLoader and loader.name == name else None
