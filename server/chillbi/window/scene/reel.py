"""Plays a loop whose frames are all uploaded, at the least cost: work goes on for hours.

Where the surface allows, a thread plays it: on X11, waking Tcl costs as much as showing the frame.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle

from chillbi.sprites.draw.clips import TimedLook
from chillbi.sprites.draw.look import Look
from chillbi.window.desktop.protocol import Action, Texture
from chillbi.window.desktop.timers import Timer
from chillbi.window.scene.stage import Stage


class Reel:
    def __init__(self, stage: Stage, on_shown: Callable[[Look], object], on_late: Action) -> None:
        """`on_shown` may be called on the reel's thread, but never once `stop` has returned."""
        self._stage, self._on_shown, self._on_late = stage, on_shown, on_late
        self._now = stage.desktop.now
        self._timer = Timer(stage.desktop, self._on_timer)
        self._thread: threading.Thread | None = None
        self._playing = threading.Lock()  # released to stop the thread; an Event costs more
        self._frames: Iterator[tuple[TimedLook, Texture]] = iter(())
        self._due = 0.0

    @property
    def running(self) -> bool:
        return self._timer.running or self._thread is not None

    def start(self, frames: Sequence[tuple[TimedLook, Texture]], at: float) -> None:
        self.stop()
        self._frames, self._due = cycle(frames), at
        if not (self._stage.surface.can_replace_from_a_thread and self._start_thread()):
            self._timer.start(at - self._now())

    def stop(self) -> None:
        self._timer.cancel()
        if self._thread:
            self._playing.release()
            self._thread.join()
            self._thread = None
        self._frames = iter(())

    def _start_thread(self) -> bool:
        self._playing = threading.Lock()
        self._playing.acquire()
        thread = threading.Thread(target=self._play, name="reel", daemon=True)
        try:
            thread.start()
        except RuntimeError:  # the user's limit on tasks, which a build can reach
            return False
        self._thread = thread
        return True

    def _play(self) -> None:
        while not self._playing.acquire(timeout=max(0, self._due - self._now())):
            if (texture := self._advance()) is None:
                self._stage.desktop.post(self._on_late)
                return
            self._stage.surface.replace(texture)

    def _on_timer(self) -> None:
        if (texture := self._advance()) is None:
            self._on_late()
            return
        self._timer.start(self._due - self._now())
        self._stage.surface.replace(texture)

    def _advance(self) -> Texture | None:
        """The frame to show, or None if its time is already over."""
        (look, seconds), texture = next(self._frames)
        self._due += seconds
        if self._due <= self._now():
            return None
        self._on_shown(look)
        return texture
