"""Servers unlike ours, each a few lines of `http.server` on loopback."""

import json
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chillbi.units.tools import toolset
from chillbi.web.lint import client, rules
from chillbi.web.lint.check import check_server
from tests.support import run_cli

TOOL = toolset.tools["convert_length"].definition()
STREAM = {"Content-Type": "text/event-stream"}


def named(count, start=0):
    return [TOOL | {"name": f"tool-{number}"} for number in range(start, start + count)]


def healthy(request):
    result = {"protocolVersion": "2025-06-18", "tools": [TOOL]}
    return {"jsonrpc": "2.0", "id": request.get("id"), "result": result}


@pytest.fixture
def lint():
    """Check a server whose `answer` gives a reply, or a status, headers and chunks."""

    def check(answer):
        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                made = answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                if isinstance(made, dict):
                    made = 200, {"Content-Type": "application/json"}, [json.dumps(made)]
                self.send_response_only(made[0])
                for name, value in made[1].items():
                    self.send_header(name, value)
                with suppress(OSError):
                    self.end_headers()
                    for chunk in made[2]:
                        self.wfile.write(chunk.encode())

        with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
            threading.Thread(target=server.serve_forever, args=(0.02,)).start()
            try:
                findings = check_server(f"http://127.0.0.1:{server.server_port}/mcp", {}, None)
            finally:
                server.shutdown()
        return [(f.rule, f.problem) for f in findings if f.severity == "error"]

    return check


def test_a_reply_is_found_among_other_events(lint):
    def answer(request):
        lines = json.dumps(healthy(request), indent=1).replace("\n", "\r\ndata: ")
        before = ': hello\r\n\r\nid: 1\r\ndata:\r\n\r\ndata: {"method": "ping", "id": 1}\r\n\r\n'
        return 200, STREAM, [before, f"data: {lines}\r\n\r\n"]

    assert lint(answer) == []


def test_pages_of_tools_are_added_up(lint):
    def answer(request):
        start = int(request["params"].get("cursor", 0))
        reply = healthy(request)
        reply["result"] |= {"tools": named(7, start), "nextCursor": "" if start > 7 else start + 7}
        return reply

    assert lint(answer) == [("tools", "tools/list gives 21 tools.")]


def test_a_rate_limit_only_ends_the_timing(lint):
    assert (
        lint(lambda request: (429, {}, []) if request.get("id", 0) > 4 else healthy(request)) == []
    )


def test_an_older_version_is_asked_for_when_the_newest_is_refused(lint):
    def answer(request):
        return (400, {}, []) if "2025-11-25" in str(request) else healthy(request)

    assert lint(answer) == []


@pytest.mark.parametrize(
    ("made", "cause"),
    [
        ((404, {"Content-Type": "text/html"}, ["<h1>No</h1>"]), "HTTP 404 with a body of 'text/h"),
        ((307, {"Location": "http://127.0.0.1:0/mcp"}, []), "a redirect to 'http://127.0.0.1:0"),
        ((200, STREAM, []), "holds no reply"),
        ((200, {}, ["x" * (9 << 20)]), "over 8 MiB"),
        ({"error": {"message": "\x1b[2Jwiped"}}, "\\x1b[2Jwiped"),
    ],
)
def test_what_is_not_mcp_is_described(lint, made, cause):
    [(rule, problem)] = lint(lambda request: made)
    assert rule == "protocol"
    assert cause in problem


def test_a_stream_of_keep_alives_is_given_up_on(lint, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.3)

    def forever():
        while not threading.Event().wait(0.02):
            yield ":\n"

    [(rule, _)] = lint(lambda request: (200, STREAM, forever()))
    assert rule == "speed"


def test_the_limits_themselves_pass():
    longest = TOOL | {"name": "A-_9" * 32, "description": "가" * 1024}
    assert list(rules.check_tools([longest, *named(19)], "가")) == []
    assert list(rules.check_speed([3] + [0] * 30)) == []


@pytest.mark.parametrize(
    ("changed", "rule"),
    [
        ({"name": "myKaKaoTool"}, "name"),
        ({"name": "변환"}, "name"),
        ({"name": "ends\n"}, "name"),
        ({"description": "가" * 1025}, "description"),
        ({"description": " "}, "required"),
        ({"inputSchema": "{}"}, "required"),
        ({"annotations": TOOL["annotations"] | {"readOnlyHint": "true"}}, "annotations"),
    ],
)
def test_near_misses(changed, rule):
    assert [finding.rule for finding in rules.check_tools([TOOL | changed], None)] == [rule]


def test_a_slow_mean_is_a_warning_and_one_slow_reply_an_error():
    assert [finding.severity for finding in rules.check_speed([0.11] * 20)] == ["warning"]
    assert [finding.severity for finding in rules.check_speed([0, 3.1])] == ["error"]


VALUES = st.none() | st.booleans() | st.text() | st.lists(st.integers()) | st.just({"title": 3})


@given(st.lists(VALUES | st.dictionaries(st.sampled_from(list(rules.REQUIRED)), VALUES)))
def test_any_list_of_junk_gives_printable_findings(tools):
    findings = list(rules.check_tools(tools, "name"))
    assert findings
    assert all(finding.problem.isprintable() for finding in findings)


def test_a_bad_command_line_names_its_cause():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}/mcp"
        for arguments, cause in [
            ([url], "Is the server running?"),
            ([url.removeprefix("http://")], "is not a URL"),
            (["http://127.0.0.1:port/"], "is not a URL"),
            ([url.replace("//", "//me:secret@")], "--header"),
            ([url, "--header", "Bearer secret"], "'Name: value'"),
        ]:
            done = run_cli("lint", *arguments)
            assert done.returncode != 0
            assert cause in done.stderr
            assert "secret" not in done.stderr


def test_an_empty_name_is_there_and_too_short():
    assert [finding.rule for finding in rules.check_tools([TOOL | {"name": ""}], None)] == ["name"]
