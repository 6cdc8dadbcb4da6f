"""The real window, which answers each line on stdin with `App.describe()`.

A line may hold a hub message, which the window then handles in place of the real hub's states.
"""

import json
import os
import sys
import threading
from functools import partial

from chillbi.window.__main__ import main
from chillbi.window.app import App
from chillbi.window.scene.player import PosePlayer
from chillbi.wire.messages import NewState, from_json

REPLAYED = set()  # the surfaces on which a loop has been replayed


def answer(app, message):
    if message:
        hub = app.model.hub
        hub.link._on_message = lambda later: isinstance(later, NewState) or hub._receive(later)
        hub.handle(from_json(message))
        app.model.refresh()
    packages = {name.split(".")[1] for name in list(sys.modules) if name.startswith("chillbi.")}
    details = [each._asdict() for each in app.model.hub.details.values()]
    more = {"packages": sorted(packages), "replayed": len(REPLAYED), "details": details}
    print(json.dumps(app.describe() | more), flush=True)


def listen(app):
    for line in sys.stdin:
        app.desktop.post(partial(answer, app, json.loads(line)))


def start(app, really_start=App.start):
    really_start(app)
    threading.Thread(target=listen, args=[app], daemon=True).start()


def replay(player, *arguments, really_replay=PosePlayer._replay):
    REPLAYED.add(player._stage.surface)
    really_replay(player, *arguments)


if __name__ == "__main__":
    App.start, PosePlayer._replay = start, replay
    os._exit(main(sys.argv[1:]))
