"""The real window, which also answers Python expressions on stdin, from its Tk thread.

Panels are pictures, so this is how a test learns where a button is and what the pet says.
"""

import json
import os
import sys
import threading
from functools import partial

from chillbi.window.__main__ import main
from chillbi.window.app import App


def answer(app, expression):
    panels = {panel.name: panel for panel in app.panels}
    try:
        reply = {"value": eval(expression, {"app": app, "panels": panels, "sys": sys})}
    except Exception as error:
        reply = {"error": repr(error)}
    # What is empty must stay false, or a test would stop waiting for it.
    print(json.dumps(reply, default=lambda value: repr(value) if value else None), flush=True)


def listen(app):
    for line in sys.stdin:
        app.mailbox.post(partial(answer, app, json.loads(line)))


def start(app, really_start=App.start):
    really_start(app)
    threading.Thread(target=listen, args=[app], daemon=True).start()


if __name__ == "__main__":
    App.start = start
    os._exit(main(sys.argv[1:]))
