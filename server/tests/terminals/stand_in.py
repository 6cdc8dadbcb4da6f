"""Stands in for a terminal: `PROGRAM stand_in.py FOLDER TABS KIND`. PROGRAM is a link to Python.

TABS is JSON with each tab's variables. It leaves its caller's ancestry, gives each tab a real tty,
and keeps `tabs.json` up to date with each one's pid, tty and title. If KIND is "pipe", the tabs
have no tty, like the agents in an editor's panel.
"""

import json
import os
import pty
import re
import select
import subprocess
import sys
import time
from pathlib import Path

caller = os.getpid()
if os.fork():
    os._exit(0)
os.setsid()
while os.getppid() == caller:
    time.sleep(0.01)

folder, tabs = Path(sys.argv[1]), {}
for variables in json.loads(sys.argv[2]):
    if sys.argv[3] == "pipe":
        agent = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        pid, master, tty = agent.pid, agent.stdout.fileno(), None
    else:
        pid, master = pty.fork()
        if not pid:
            os.execvpe("sh", ["sh", "-c", "tty; exec cat"], os.environ | variables)
        tty = os.read(master, 100).decode().strip()
    tabs[master] = {"pid": pid, "tty": tty, "title": "agent", "terminal": os.getpid()}

while True:
    (folder / "tabs.draft").write_text(json.dumps(list(tabs.values())))
    (folder / "tabs.draft").rename(folder / "tabs.json")
    for master in select.select(list(tabs), [], [])[0]:
        for title in re.findall(rb"\033\]2;(.*?)\a", os.read(master, 4096)):
            tabs[master]["title"] = title.decode()
