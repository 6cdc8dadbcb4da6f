"""Talks to a server as a registry would, and collects the rules that it breaks."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from typing import Any

from chillbi import __version__
from chillbi.errors import quoted
from chillbi.jsontext import Json
from chillbi.web.lint import rules
from chillbi.web.lint.client import TIMEOUT_SECONDS, LintClient
from chillbi.web.lint.rules import Violation

TIMED_REPLIES = 20
MAX_PAGES = 50


class _Stop(Exception):
    """A violation after which no further check can run."""

    def __init__(self, rule: str, problem: str) -> None:
        self.finding = Violation(rule, problem)


def check_server(url: str, headers: Mapping[str, str], service_name: str | None) -> list[Violation]:
    findings: list[Violation] = []
    with closing(LintClient(url, headers)) as client:
        try:
            findings += _shake_hands(client)
            findings += rules.check_tools(_list_tools(client), service_name)
            _time_replies(client)
        except _Stop as stop:
            findings.append(stop.finding)
        except TimeoutError:
            return [*findings, Violation("speed", f"A reply did not come in {TIMEOUT_SECONDS} s.")]
        return [*findings, *rules.check_speed(client.seconds)]


def _shake_hands(client: LintClient) -> Iterator[Violation]:
    agreed = _negotiate(client)
    if isinstance(agreed, str) and agreed.isascii() and agreed.isprintable():
        client.headers["mcp-protocol-version"] = agreed
    client.send("notifications/initialized")
    if agreed not in rules.VERSIONS:
        yield Violation("protocol", f"initialize answers the version {quoted(agreed)}.")


def _negotiate(client: LintClient) -> object:
    """Try each protocol version in turn, and return the one that the server names."""
    about = {"capabilities": {}, "clientInfo": {"name": "chillbi-lint", "version": __version__}}
    for version in rules.VERSIONS:
        client.close()
        try:
            result = _ask(client, "protocol", "initialize", {"protocolVersion": version, **about})
        except _Stop as stop:
            if stop.finding.rule == "auth" or version == rules.VERSIONS[-1]:
                raise
        else:
            if result.get("protocolVersion") in rules.VERSIONS:
                break
    return result.get("protocolVersion")


def _list_tools(client: LintClient) -> list[Any]:
    tools: list[Any] = []
    params: Json = {}
    for _ in range(MAX_PAGES):
        page = _ask(client, "tools", "tools/list", params)
        if not isinstance(page.get("tools"), list):
            given = "null" if page.get("tools") is None else quoted(page["tools"])
            raise _Stop("tools", f"tools/list gives {given} in place of a list.")
        tools += page["tools"]
        if not page.get("nextCursor"):
            return tools
        params = {"cursor": page["nextCursor"]}
    raise _Stop("tools", f"tools/list has not ended after {MAX_PAGES} pages.")


def _time_replies(client: LintClient) -> None:
    while len(client.seconds) < TIMED_REPLIES and max(client.seconds) <= rules.P99_SECONDS:
        if client.send("tools/list").result is None:
            break  # a rate limit breaks no rule


def _ask(client: LintClient, rule: str, method: str, params: Json | None = None) -> Json:
    answer = client.send(method, params)
    if answer.result is None:
        broken = "auth" if answer.status in (401, 403) else rule
        raise _Stop(broken, f"{method} gets {answer.describe()}.")
    return answer.result
