"""A small program on the real desktop layer. It takes commands as lines of JSON."""

import json
import os
import signal
import sys
import threading
from functools import partial

from PIL import Image, ImageDraw, ImageFilter

from chillbi.system.home import find_home
from chillbi.terminals import SessionLocation, is_terminal
from chillbi.window.desktop import open_desktop
from chillbi.window.desktop.timers import Worker

PINK = (255, 128, 144)


def disc(size, colour=PINK):
    """Opaque in the middle, clear in the corners, and soft between."""
    alpha = Image.new("L", (size, size))
    ImageDraw.Draw(alpha).ellipse((size * 0.15, size * 0.15, size * 0.85, size * 0.85), fill=255)
    picture = Image.new("RGBA", alpha.size, tuple(colour))
    picture.putalpha(alpha.filter(ImageFilter.GaussianBlur(size / 25)))
    return picture


class Sample:
    def __init__(self, desktop):
        self.desktop = desktop
        self.surfaces, self.log, self.field = {}, [], None
        desktop.watch(lambda change: self.log.append(["change", change]))

    def open(self, name, role="floating", at=(100, 100), size=200, on_top=True):
        def note(event):
            self.log.append([name, event.kind, event.key or event.steps or list(event.at)])

        self.surfaces[name] = self.desktop.open(role, note, title=name, on_top=on_top)
        self.show(name, at, size)

    def open_and_freeze(self, name):
        self.open(name)
        os.kill(os.getpid(), signal.SIGSTOP)

    def show(self, name, at, size=200, colour=PINK):
        surface = self.surfaces[name]
        surface.show(surface.upload(disc(size, colour)), tuple(at))

    def on(self, name, method, *arguments):
        arguments = [tuple(a) if isinstance(a, list) else a for a in arguments]
        getattr(self.surfaces[name], method)(*arguments)

    def rect(self, name):
        return self.surfaces[name].rect

    def edit(self, name, text, limit):
        def finish(text):
            self.log.append([name, "finished", text])
            self.field.close()

        self.field = self.surfaces[name].edit(text, limit, list, finish)

    def typed(self):
        return self.field.state()[:4]  # the text, the caret and the selection

    def copy(self, text):
        self.desktop.root.clipboard_clear()
        self.desktop.root.clipboard_append(text)

    def handle(self, name):
        return int(self.surfaces[name].top.frame(), 16)

    def ask_if_terminal(self, handle, window_ids):
        """Ask on a worker thread, as the window does."""

        def ask():
            sessions = (SessionLocation("id", "project", None, each) for each in window_ids)
            return [is_terminal([session], handle) for session in sessions]

        Worker(self.desktop).submit("ask", ask, lambda found: self.log.append(["terminal", found]))

    def events(self):
        return self.log

    def forget(self):
        self.log.clear()

    def close_all(self):
        while self.surfaces:
            self.surfaces.popitem()[1].close()
        self.forget()

    def conditions(self):
        desktop = self.desktop
        return {
            "alpha": desktop.alpha,
            "style": desktop.style,
            "screens": desktop.screens(),
            "scale": desktop.scale_at(),
            "full_screen": next((w.monitor for w in desktop.full_screens() if w.is_active), None),
            "full_screens": desktop.full_screens(),
        }


def serve(desktop):
    sample = Sample(desktop)

    def answer(command, arguments, options):
        try:
            reply = {"value": getattr(sample, command)(*arguments, **options)}
        except Exception as error:
            reply = {"error": repr(error)}
            raise
        finally:
            print(json.dumps(reply), flush=True)

    def listen():
        for line in sys.stdin:
            desktop.post(partial(answer, *json.loads(line)))
        desktop.post(desktop.quit)

    threading.Thread(target=listen, daemon=True).start()
    desktop.run()


if __name__ == "__main__":
    serve(open_desktop(find_home(), *sys.argv[1:]))
