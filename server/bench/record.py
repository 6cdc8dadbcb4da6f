"""Record `docs/images` from the real window: `make bench-record`.

The pet is driven by real hook events, tools and clicks. The wallpaper, the terminal and the
pointer are drawn here. Needs Xvfb, openbox and xdotool.
"""
# mypy: allow-untyped-calls

import os
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import CDLL, c_void_p
from itertools import count, pairwise
from math import sin
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from chillbi.window.paint.sheet import Sheet
from tests.support import CHILLBI, ROOT, Xvfb, end_detached
from tests.window.desktop import Pet, hook, hook_payload, screenshot, window_manager, xdotool

IMAGES = ROOT / "docs" / "images"
FRAME_SECONDS = 0.07
WHITE, GREY, GREEN = "#F0F0F8", "#9A9CBE", "#8FDB8A"
SKY, HILLS = "#575A91", ("#726A9E", "#957CA8", "#BB92B0")
Z_PIXMAP = 2
ARROW = ((0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12))
TESTS = {"command": "pytest tests/test_login.py"}


class Backdrop:
    """A wallpaper of flat colours, which a GIF keeps well, with a terminal once it has lines."""

    def __init__(self, size: tuple[int, int], scale: float) -> None:
        self._size, self._scale = size, scale
        self._lines: list[tuple[str, str]] = []
        self._paint()

    def print(self, text: str, colour: str = GREY) -> None:
        self._lines.append((text, colour))
        self._paint()

    def _paint(self) -> None:
        (width, height), sheet = self._size, Sheet(self._size, self._scale, True, None)
        sheet.box((0, 0, width, height), 0, SKY)
        for number, colour in enumerate(HILLS):
            level, xs = height * (0.55 + 0.15 * number), range(0, width + 10, 10)
            ridge = [(x, level + 26 * sin(x / (150 + 30 * number) + 2.4 * number)) for x in xs]
            sheet.polygon([*ridge, (width + 10, height), (0, height)], colour)
        if self._lines:
            sheet.box((24, 24, 400, 190), 14, "#21222E")
            for place, light in enumerate(("#FF7A70", "#FFCE54", "#72D183")):
                sheet.box((42 + place * 20, 40, 12, 12), 6, light)
        for row, (line, ink) in enumerate(self._lines):
            sheet.text((44, 80 + row * 26), line, 15, "mono", ink)
        set_wallpaper(sheet.image)


def set_wallpaper(image: Image.Image) -> None:
    """As the root window's background, which the server repaints with no delay to be caught."""
    x = CDLL("libX11.so.6")
    for name in ("OpenDisplay", "DefaultRootWindow", "DefaultGC", "CreatePixmap", "CreateImage"):
        getattr(x, f"X{name}").restype = c_void_p
    display, pixels = c_void_p(x.XOpenDisplay(None)), image.tobytes("raw", "BGRA")
    root, context = c_void_p(x.XDefaultRootWindow(display)), c_void_p(x.XDefaultGC(display, 0))
    pixmap = c_void_p(x.XCreatePixmap(display, root, *image.size, 24))
    source = c_void_p(x.XCreateImage(display, None, 24, Z_PIXMAP, 0, pixels, *image.size, 32, 0))
    x.XPutImage(display, pixmap, context, source, 0, 0, 0, 0, *image.size)
    x.XSetWindowBackgroundPixmap(display, root, pixmap)
    x.XClearWindow(display, root)
    x.XCloseDisplay(display)


class Camera(threading.Thread):
    def __init__(self) -> None:
        super().__init__()
        self.pointer = (620, 440)
        self.frames: list[tuple[float, Image.Image]] = []
        self.stopped = threading.Event()

    def run(self) -> None:
        while not self.stopped.wait(FRAME_SECONDS):
            image, (x, y) = self._shoot(), self.pointer
            ImageDraw.Draw(image).polygon([(x + dx, y + dy) for dx, dy in ARROW], "white", "black")
            self.frames.append((time.monotonic(), image))

    def _shoot(self) -> Image.Image:
        """Two shots that agree: one taken in mid-paint would last a whole frame of the GIF."""
        image: Image.Image = screenshot()
        while True:
            time.sleep(0.005)
            before, image = image, screenshot()
            if image == before:
                return image

    def save(self, path: Path) -> None:
        """With one palette and no dithering, a frame holds only the pixels that changed."""
        images = [image for _, image in self.frames]
        samples = images[:: len(images) // 16]
        width, height = images[0].size
        strip = Image.new("RGB", (width, height * len(samples)))
        for place, image in enumerate(samples):
            strip.paste(image, (0, place * height))
        palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
        first, *rest = (i.quantize(palette=palette, dither=Image.Dither.NONE) for i in images[:-1])
        durations = [round(100 * (b[0] - a[0])) * 10 for a, b in pairwise(self.frames)]
        first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


@contextmanager
def scene(size: tuple[int, int], scale: float) -> Iterator[tuple[Pet, Backdrop]]:
    pixels = "x".join(str(round(side * scale)) for side in size)
    with TemporaryDirectory() as folder, Xvfb(pixels) as display:
        os.environ.update(CHILLBI_HOME=folder, CHILLBI_WS_PORT="0", DISPLAY=display.name)
        os.environ.update(CHILLBI_LANG="en", CHILLBI_SCALE=str(scale))
        pet = Pet(Path(folder))
        try:
            with window_manager():
                yield pet, Backdrop(size, scale)
        finally:
            pet.close()
            end_detached(pet.home)


def record_animation() -> None:
    with scene((860, 460), 1) as (pet, backdrop):
        camera = Camera()

        def glide(to: tuple[int, int], then_wait: float) -> None:
            (x, y), (from_x, from_y) = to, camera.pointer
            for step in (0.3, 0.6, 0.85, 1):
                camera.pointer = (
                    round(from_x + (x - from_x) * step),
                    round(from_y + (y - from_y) * step),
                )
                xdotool("mousemove", *camera.pointer)
                time.sleep(FRAME_SECONDS)
            time.sleep(then_wait)

        pet.own("mochi", tickets=2)
        pet.set_shift(stress=46, alertness=0)
        pet.open(answer_permissions=True, sound="off")
        backdrop.print("> fix the flaky login test", WHITE)
        hook("UserPromptSubmit")
        time.sleep(1.5)
        camera.start()
        try:
            time.sleep(1.4)
            backdrop.print("  Edit  auth/session.py  +12 -4")
            hook("PreToolUse", tool_input=TESTS)
            time.sleep(2)
            backdrop.print(f"  Bash  {TESTS['command']}")
            with subprocess.Popen(
                [*CHILLBI, "hook"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
            ) as asking:
                assert asking.stdin
                with asking.stdin:
                    asking.stdin.write(
                        hook_payload(
                            "PermissionRequest",
                            session_id="one",
                            cwd="/code/shop",
                            tool_input=TESTS,
                        )
                    )
                time.sleep(1.8)
                glide(pet.spot("permission", "allow"), 0.5)
                xdotool("click", 1)
                time.sleep(1.2)
            backdrop.print("  42 passed in 3.1s", GREEN)
            hook("Stop")
            time.sleep(2.2)
            glide(pet.belly, 0.3)
            xdotool("click", 1)
            time.sleep(1.8)
            glide(pet.spot("toolbar", "break"), 0.5)
            xdotool("click", 1)
            time.sleep(2.6)
            glide(pet.spot("toolbar", "pull"), 0.5)
            # By the tool and not the button, so that the dice can be loaded for five stars.
            pet.ctx.rng = Random(next(seed for seed in count() if Random(seed).random() < 0.01))
            pet.call("pull_gacha")
            glide((620, 440), 4.4)
        finally:
            camera.stopped.set()
            camera.join()
    camera.save(IMAGES / "demo.gif")


def photograph_panels() -> None:
    with scene((1170, 700), 1.5) as (pet, _):
        found = "white_tteok garaetteok_short baekseolgi green_grape melon cheddar toast songpyeon"
        found += " bungeoppang samgak_gimbap mandu mujigae_tteok patbingsu daltokki"
        pet.own("mochi", "mochi", *found.split(), tickets=3)
        pet.call("set_active_options", option_ids=["rainbow_sprinkles"])
        pet.open(sound="off")
        pet.click("toolbar", "collection")
        hook("PreToolUse", "other", "blog")
        hook("Stop")
        pet.point("toolbar", "break")
        time.sleep(1.5)
        screenshot().save(IMAGES / "window.png", optimize=True)


if __name__ == "__main__":
    record_animation()
    photograph_panels()
