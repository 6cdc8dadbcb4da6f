"""Droid worked over its JSON-RPC mode, since its terminal does not open without an account."""

import json
import subprocess
import threading
import uuid

_COMMAND = (
    "droid",
    "exec",
    "--input-format",
    "stream-jsonrpc",
    "--output-format",
    "stream-jsonrpc",
)


class DroidRpc:
    def __init__(self, client):
        self.client, self.received = client, []
        self.process = subprocess.Popen(
            _COMMAND,
            cwd=client.project,
            env=client.env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        threading.Thread(target=self._listen, daemon=True).start()
        place = {"machineId": "local", "cwd": str(client.project)}
        self._call("initialize_session", **place, modelId="custom:mock-0", autonomyLevel="off")

    def say(self, text):
        self._call("add_user_message", text=text)

    def answer(self, *, allow):
        request = self._take(method="droid.request_permission")
        option = "proceed_once" if allow else "cancel"
        self._send(type="response", id=request["id"], result={"selectedOption": option})

    def interrupt(self):
        self._call("interrupt_session")

    def quit(self):
        self.process.stdin.close()
        self.process.wait(60)

    def _listen(self):
        with self.process.stdout as lines:
            for line in lines:
                self.received.append(json.loads(line))

    def _send(self, **message):
        head = {"jsonrpc": "2.0", "factoryApiVersion": "1.0.0"}
        print(json.dumps(head | message), file=self.process.stdin, flush=True)

    def _call(self, method, **params):
        key = str(uuid.uuid4())
        self._send(type="request", id=key, method=f"droid.{method}", params=params)
        assert "result" in (response := self._take(id=key)), response

    def _take(self, **wanted):
        def find():
            return next((each for each in self.received if wanted.items() <= each.items()), None)

        self.received.remove(message := self.client.wait(find, str(wanted)))
        return message
