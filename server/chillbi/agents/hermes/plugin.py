"""Chillbi's plugin for Hermes, which reports its events in the shared hook format.

`chillbi setup` copies this file, and Hermes runs it in its own Python, where Chillbi is not
installed. Nothing here may make the agent wait, except for a moment as a session ends.
"""

import json
import os
import subprocess
import sys
import threading
from collections import deque
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from typing import Any

Fields = dict[str, Any]

COMMAND: list[str] = []  # `chillbi hook`; it is filled in as the file is copied
MAX_WAITING, MAX_TURNS = 200, 200
HOOK_SECONDS, EXIT_SECONDS = 10, 3
OUTPUT_END = 20_000  # characters of what a command printed, where a test runner's summary is
SHOWN_ARGUMENTS = ("command", "path", "pattern", "query", "question", "background")
ATTENDED = ("cli", "tui", "desktop", "acp")  # the other platforms are chat services and timers
NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)


class Relay:
    """Hands events to `chillbi hook`, in order and one process at a time."""

    def __init__(self, command: list[str]) -> None:
        self._command = command
        self._waiting: deque[Fields] = deque(maxlen=MAX_WAITING)
        self._worker = ThreadPoolExecutor(1)

    def report(self, event: Fields) -> None:
        self._waiting.append(event)
        try:
            sent = self._worker.submit(self._send)
        except RuntimeError:  # Python is exiting, and has already waited for the worker
            self._send(EXIT_SECONDS)
            return
        if event["hook_event_name"] == "SessionEnd":
            wait([sent], EXIT_SECONDS)

    def _send(self, seconds: float = HOOK_SECONDS) -> None:
        # Events that come while a hook runs go together in the next.
        if events := [self._waiting.popleft() for _ in range(len(self._waiting))]:
            with suppress(OSError, subprocess.SubprocessError):
                subprocess.run(
                    self._command,
                    input=json.dumps({"events": events}, default=str).encode(),
                    capture_output=True,
                    timeout=seconds,
                    start_new_session=True,  # or Ctrl+C in the terminal would end it
                    creationflags=NO_WINDOW,
                )


class Reporter:
    """Has a method for each of Hermes's hooks, under that hook's name."""

    def __init__(self, relay: Relay) -> None:
        self._relay = relay
        self._turns: dict[str, Fields] = {}  # what every event of a turn has, by the turn's id
        self._replies: dict[str, str] = {}  # likewise
        self._tools: dict[str, Fields] = {}  # the open ones, by id
        self._parents: dict[str, str] = {}  # the user's session, by a subagent's
        self._in_terminal = ""  # the session that this process's terminal shows

    def pre_llm_call(self, told: Fields) -> None:
        session, platform = told["session_id"], told.get("platform")
        # Hermes reviews its memory and skills in turns of its own, which the user never sees.
        if platform == "curator" or threading.current_thread().name == "bg-review":
            return
        if len(self._turns) >= MAX_TURNS:
            del self._turns[next(iter(self._turns))]
        if session in self._parents:
            self._turns[told["turn_id"]] = self._subagent(session)
            return
        if platform == "cli":
            if self._in_terminal not in ("", session):  # a compaction or /resume changed the id
                self._send("SessionEnd", session_id=self._in_terminal)
            self._in_terminal = session
        self._turns[told["turn_id"]] = {"session_id": session, "turn_id": told["turn_id"]}
        is_query = not {"-q", "--query", "-z", "--oneshot"}.isdisjoint(sys.argv)
        background = is_query or platform not in ATTENDED
        self._in_turn("UserPromptSubmit", told, prompt=told["user_message"], background=background)

    def pre_tool_call(self, told: Fields) -> None:
        self._tools[told["tool_call_id"]] = tool = _tool(told)
        self._in_turn("PreToolUse", told, **tool)
        if told["tool_name"] == "clarify":
            self._in_turn("PermissionRequest", told, **tool)

    def post_tool_call(self, told: Fields) -> None:
        self._tools.pop(told["tool_call_id"], None)
        result: Fields = {}
        with suppress(TypeError, ValueError):
            result = dict(json.loads(told["result"]))
        code, status = result.get("exit_code"), told.get("status")
        was_stopped = code == 130 and "[Command interrupted]" in str(result.get("output"))
        self._in_turn(
            "PostToolUse" if status == "ok" else "PostToolUseFailure",
            told,
            **_tool(told),
            exit_code=None if was_stopped or told["args"].get("background") else code,
            tool_output=str(result.get("output", ""))[-OUTPUT_END:],
            was_blocked="blocked" in (status, result.get("status")),
            is_interrupt=was_stopped or status == "cancelled",
        )

    def pre_approval_request(self, told: Fields) -> None:
        if told.get("surface") != "smart":  # there a model decides, and nobody is asked
            self._in_turn("PermissionRequest", told, **self._tools.get(told["tool_call_id"], {}))

    def post_approval_response(self, told: Fields) -> None:
        if told.get("surface") != "smart":
            decision = "allow" if told["choice"] in ("once", "session", "always") else "deny"
            tool = self._tools.get(told["tool_call_id"], {})
            self._in_turn("PermissionResult", told, **tool, decision=decision)

    def api_request_error(self, told: Fields) -> None:
        """Report an error that is not tried again, since no other hook then ends the turn."""
        is_last = (told.get("retry_count") or 0) + 1 >= (told.get("max_retries") or 0)
        if is_last or not told.get("retryable"):
            code = f"{told.get('status_code') or ''} {told['error']['type']}"
            self._in_turn("StopFailure", told, error=code, error_message=told["error"]["message"])

    def post_llm_call(self, told: Fields) -> None:
        self._replies[told["turn_id"]] = told["assistant_response"]

    def on_session_end(self, told: Fields) -> None:
        """Report the end of a turn, which is what this hook marks."""
        reply = self._replies.pop(told.get("turn_id", ""), "")
        if told["interrupted"]:
            self._in_turn("Interrupt", told)
        else:
            name = "Stop" if told["completed"] or reply else "StopFailure"
            self._in_turn(name, told, last_assistant_message=reply)

    def on_session_finalize(self, told: Fields) -> None:
        if session := told.get("session_id"):
            self._send("SessionEnd", session_id=session)

    def subagent_start(self, told: Fields) -> None:
        parent, child = told["parent_session_id"], told["child_session_id"]
        self._parents[child] = self._parents.get(parent) or parent
        self._send("SubagentStart", **self._subagent(child))

    def subagent_stop(self, told: Fields) -> None:
        self._send("SubagentStop", **self._subagent(told["child_session_id"]))
        del self._parents[told["child_session_id"]]

    def _subagent(self, session: str) -> Fields:
        return {"session_id": self._parents[session], "agent_id": session}

    def _in_turn(self, name: str, told: Fields, **fields: object) -> None:
        turn = self._turns.get(told.get("turn_id", ""))
        if turn and not (name == "Interrupt" and "agent_id" in turn):
            self._send(name, **turn, **fields)

    def _send(self, name: str, **fields: object) -> None:
        folder = os.path.abspath(os.environ.get("TERMINAL_CWD", ""))
        self._relay.report({"hook_event_name": name, "cwd": folder, **fields})


def _tool(told: Fields) -> Fields:
    """Return the fields that say what a tool does, without a file's content."""
    shown = {name: told["args"][name] for name in SHOWN_ARGUMENTS if name in told["args"]}
    lines = str(told["args"].get("patch", "")).splitlines()
    shown["patch"] = "\n".join(line for line in lines if line.startswith("*** "))
    return {
        "tool_name": told["tool_name"],
        "tool_use_id": told["tool_call_id"],
        "tool_input": shown,
    }


def _call_quietly(reporter: Reporter, hook: str, /, **told: object) -> None:
    with suppress(Exception):
        getattr(reporter, hook)(told)


def register(context: Any) -> None:
    reporter = Reporter(Relay(COMMAND))
    for hook in vars(Reporter):
        if not hook.startswith("_"):
            context.register_hook(hook, partial(_call_quietly, reporter, hook))
