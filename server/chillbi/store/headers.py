"""Reading a file's first bytes for an image's size, or for a Git LFS pointer in its place."""

from typing import BinaryIO

from chillbi.errors import Refusal

MAX_PIXELS = 40_000_000

Size = tuple[int, int]
_LFS_POINTER = b"version https://git-lfs."


def image_size(file: BinaryIO, name: str) -> Size | None:
    """Return the size of a WebP, PNG or GIF without decoding it, or None for other content."""
    head = file.read(30)
    refuse_lfs_pointer(head, name)

    def little(start: int, end: int) -> int:
        return int.from_bytes(head[start:end], "little")

    if head.startswith(b"\x89PNG\r\n\x1a\n"):
        return int.from_bytes(head[16:20]), int.from_bytes(head[20:24])
    if head.startswith((b"GIF87a", b"GIF89a")):
        return little(6, 8), little(8, 10)
    match head[:4], head[8:16]:
        case b"RIFF", b"WEBPVP8X":
            return little(24, 27) + 1, little(27, 30) + 1
        case b"RIFF", b"WEBPVP8L":
            return (little(21, 25) & 0x3FFF) + 1, (little(21, 25) >> 14 & 0x3FFF) + 1
        case b"RIFF", b"WEBPVP8 ":
            return little(26, 28) & 0x3FFF, little(28, 30) & 0x3FFF
    return None


def check_pixel_count(name: str, size: Size) -> None:
    if size[0] * size[1] > MAX_PIXELS:
        raise too_many_pixels(name)


def too_many_pixels(name: str) -> Refusal:
    return Refusal(f"{name} is over {MAX_PIXELS // 10**6} megapixels. Scale it down.")


def refuse_lfs_pointer(head: bytes, name: str) -> None:
    if head.startswith(_LFS_POINTER):
        raise Refusal(
            f"{name} is a Git LFS pointer, not the file itself. Run `git lfs pull` in its "
            "repository, or download the raw file."
        )
