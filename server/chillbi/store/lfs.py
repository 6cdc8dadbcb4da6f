"""Git LFS pointers: what a clone without LFS, or GitHub's zip, has in place of a large file."""

from chillbi.errors import Refusal

_POINTER = b"version https://git-lfs."


def refuse_lfs_pointer(head: bytes, name: str) -> None:
    if head.startswith(_POINTER):
        raise Refusal(
            f"{name} is a Git LFS pointer, not the file itself. Run `git lfs pull` in its "
            "repository, or download the raw file."
        )
