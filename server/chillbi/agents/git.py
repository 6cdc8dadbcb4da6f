"""A folder's project and branch, read from git's files, which is quicker than running git."""

from pathlib import Path, PurePosixPath

from chillbi.agents.fields import text
from chillbi.rules.sessions.events import Checkout

_CLAUDE_WORKTREES = (".claude", "worktrees")
_NONE = "", "", None


def find_project(folder: str, *, remote: bool = False) -> tuple[str, Checkout | None]:
    """Return the project's name and checkout. A worktree has the name of its repository."""
    if not folder:
        return "", None
    path = PurePosixPath(folder.replace("\\", "/"))
    # A network share may hang.
    is_readable = not remote and Path(folder).is_absolute() and not str(path).startswith("//")
    branch, repository, original = _read_repository(Path(folder)) if is_readable else _NONE
    if path.parts[-3:-1] == _CLAUDE_WORKTREES:
        original = original or path.parents[2]
        if branch in ("", f"worktree-{path.name}"):  # the prefix is not the user's
            branch = path.name
    project = original or path
    name, parent = text(project.name, 40), text(project.parent.name, 40)
    return name, Checkout(parent, text(branch, 60), original is not None, text(repository, 40))


def _read_repository(folder: Path) -> tuple[str, str, PurePosixPath | None]:
    """Return the branch, the repository's name, and a worktree's folder in the main checkout."""
    try:
        root = next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)
        if root is None:
            return _NONE
        git, main, original = root / ".git", root, None
        if link := _first_line(git):  # a worktree or a submodule
            git = root / link.removeprefix("gitdir:").strip()
            if common := _first_line(git / "commondir"):
                main = _main_checkout((git / common).resolve())
                original = PurePosixPath((main / folder.relative_to(root)).as_posix())
        return _branch(_first_line(git / "HEAD")), main.name, original
    except (OSError, ValueError):
        return _NONE


def _main_checkout(git: Path) -> Path:
    """`shop/.git`, `shop/.bare` and the bare `shop.git` all belong to `shop`."""
    return git.parent if git.name.startswith(".") else git.with_name(git.name.removesuffix(".git"))


def _branch(head: str) -> str:
    if not head.startswith("ref:"):
        return head[:7]  # a commit
    branch = head.removeprefix("ref:").strip().removeprefix("refs/heads/")
    return "" if branch == ".invalid" else branch  # a reftable keeps the name elsewhere


def _first_line(path: Path) -> str:
    if not path.is_file():
        return ""
    with path.open("rb") as file:
        return file.readline(4096).decode(errors="replace").strip()
