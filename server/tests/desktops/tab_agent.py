"""Stands in for an agent in a tab: `python tab_agent.py FOLDER NAME`.

It writes its pid to NAME.pid, and what is typed to NAME.typed. On SIGUSR1 it runs the hook that
NAME.hook describes, so that the session's process is this one. After the line
`flash` it shows a block of colour, until the next line.
"""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

FLASH = f"\033[48;5;201m{' ' * 1000}\033[m"  # magenta

base = Path(sys.argv[1], sys.argv[2])


def report(*_):
    hook = json.loads(base.with_suffix(".hook").read_text())
    subprocess.run(hook["command"], input=hook["payload"], text=True, env=os.environ | hook["env"])


signal.signal(signal.SIGUSR1, report)
with open(base.with_suffix(".typed"), "w", buffering=1) as typed:
    print(f"\033]2;agent\aThis is {base.name}.", flush=True)  # no title tells the tabs apart
    base.with_suffix(".draft").write_text(str(os.getpid()))
    base.with_suffix(".draft").rename(base.with_suffix(".pid"))
    for line in sys.stdin:
        typed.write(line)
        print("\033[2J\033[H" + FLASH * (line == "flash\n"), end="", flush=True)
