"""A folder's git branch, read from its files: starting git would cost an event 5 ms."""

import os


def read_branch(folder: str) -> str:
    """Return the branch, or the commit's first digits if detached, or "" outside a repository."""
    if not os.path.isabs(folder) or folder.startswith(("\\\\", "//")):  # a network share may hang
        return ""
    while not os.path.exists(git := os.path.join(folder, ".git")):
        folder, child = os.path.split(folder.rstrip("/\\"))
        if not child:
            return ""
    if link := _first_line(git):  # a worktree or a submodule
        git = os.path.join(folder, link.removeprefix("gitdir:").strip())
    head = _first_line(os.path.join(git, "HEAD"))
    if not head.startswith("ref:"):
        return head[:7]
    branch = head.removeprefix("ref:").strip().removeprefix("refs/heads/")
    return "" if branch == ".invalid" else branch  # a reftable keeps the name elsewhere


def _first_line(path: str) -> str:
    try:
        if not os.path.isfile(path):
            return ""
        with open(path, "rb") as file:
            return file.readline(4096).decode(errors="replace").strip()
    except (OSError, ValueError):
        return ""
