"""Every state that a real hub broadcasts, so that a test sees more than the last one."""

import json
import threading
from contextlib import suppress
from itertools import groupby

from websockets.exceptions import ConnectionClosed

from tests.support import Listener, wait_until


class Watcher:
    def __init__(self, address, *, window=False):
        self.details = {}  # by session; only a window is sent them
        self.states = [[]]  # the sessions' rows in each
        listener = Listener(address, window=window)
        threading.Thread(target=self._listen, args=[listener], daemon=True).start()

    def _listen(self, listener):
        with suppress(ConnectionClosed):
            for message in map(json.loads, listener.connection):
                if message["type"] == "state":
                    self.states.append(message["payload"]["agents"]["sessions"])
                elif message["type"] == "details":
                    self.details = {row["session"]: row for row in message["sessions"]}

    def history(self, key="activity", row=0):
        """Return the values that a row has shown, without repeats."""
        return [value for value, _ in groupby(s[row][key] for s in self.states if s[row:])]

    def wait_for(self, activity, row=0, **fields):
        """Wait until the row shows these values now, and return it."""
        wanted = {"activity": activity, **fields}

        def found():
            rows = self.states[-1]
            return rows[row:] and wanted.items() <= rows[row].items() and rows[row]

        try:
            return wait_until(found, str(wanted), 60)
        except AssertionError:
            print(self.history(row=row), self.states[-1])
            raise

    def wait_for_details(self, **wanted):
        """Wait until a session's details have these values."""
        try:
            wait_until(
                lambda: any(wanted.items() <= row.items() for row in self.details.values()),
                str(wanted),
                30,
            )
        except AssertionError:
            print(self.details, self.states[-1])
            raise

    def look_again(self):
        """Wait until the hub has read the clients' files anew, and return the rows."""
        count = len(self.states)
        wait_until(lambda: len(self.states) > count, "the hub's next state")
        return self.states[-1]
