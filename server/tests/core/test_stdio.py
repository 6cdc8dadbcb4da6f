"""The real server on real pipes, and the acceptance sheet."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest

from chillbi.core.context import Context
from chillbi.poses import BREAKS
from chillbi.toolsets import DEFAULT_TOOLSETS, build_service
from tests.core.test_shift import PATTERNS
from tests.support import CHILLBI, SERVER_DIR, posix_only, run_cli, shown_state, wait_until

MAIN = [sys.executable, str(SERVER_DIR / "main.py")]
WATCHFUL = ("--boss_alertness", 100, "--boss_alertness_cooldown", 9999)
PING = b'{"jsonrpc": "2.0", "id": 7, "method": "ping"}'


def with_params(text):
    return b'{"jsonrpc": "2.0", "id": 7, "method": "pet_say", "params": {"text": %s}}' % text


def alert_to_five(server):
    assert [server.call("take_a_break")["boss_alert"] for _ in range(5)] == [1, 2, 3, 4, 5]


def test_bad_lines_get_their_errors_and_the_next_request_is_served(start_server):
    server = start_server()
    for line, code in [
        (b"{not json", -32700),
        (b'{"a": "\xff\xfe"}', -32700),
        (with_params(b"NaN"), -32700),
        (with_params(b"1e999"), -32700),
        (with_params(b"9" * 5000), -32700),
        (b"[" * 100_000 + b"]" * 100_000, -32700),
        (with_params(b'"' + b"x" * (9 << 20) + b'"'), -32600),
        (b"[]", -32600),
    ]:
        server.write(line + b"\n")
        assert server.read()["error"]["code"] == code, line[:80]
        assert server.request("ping")["result"] == {}
    server.write(with_params(rb'"\ud83d"') + b"\n")
    assert server.read()["result"]["isError"]
    server.write(PING.replace(b"7", rb'"\ud83d"') + b"\n")
    assert server.read()["id"] == "\ud83d"
    server.write(b"\n \r\n\xef\xbb\xbf" + PING + b"\r\n" + PING.ljust(4 << 20) + b"\r\n")
    assert [server.read()["id"] for _ in range(2)] == [7, 7]


@pytest.mark.parametrize("encoding", ["cp1252", "cp949", "ascii"])
def test_output_is_utf8_whatever_the_locale(start_server, encoding):
    env = {**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": encoding, "PYTHONUTF8": "0"}
    server = start_server(env=env)
    server.write(with_params('"떡 🍡"'.encode()) + b"\n")
    line = server.read_line()
    assert "떡 🍡".encode() in line
    assert line.endswith(b"}\n")


def test_it_answers_what_it_has_at_the_end_of_input():
    result = run_cli(input=PING.decode())
    assert (result.returncode, json.loads(result.stdout)["id"]) == (0, 7)


def test_the_default_server_needs_no_library_and_loads_no_optional_toolset():
    listing = '{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}'
    command = [sys.executable, "-S", "-X", "importtime", "-m", "chillbi"]  # -S: no site-packages
    result = subprocess.run(command, input=listing, capture_output=True, encoding="utf-8")
    assert (
        json.loads(result.stdout)["result"]["tools"]
        == build_service(DEFAULT_TOOLSETS, None).definitions()
    )
    imported = set(re.findall(r"\| +([\w.]+)$", result.stderr, re.MULTILINE))
    assert "chillbi.mcp.protocol" in imported
    assert not [name for name in imported if re.match(r"chillbi\.(story|units|web|sprites)", name)]


def test_a_closed_stdout_ends_it_quietly():
    pipe = subprocess.PIPE
    with subprocess.Popen(CHILLBI, stdin=pipe, stdout=pipe, stderr=pipe) as process:
        process.stdout.close()
        if sys.platform != "linux":  # only Linux is known to tell before a write
            process.stdin.write(PING + b"\n")
            process.stdin.flush()
        assert process.wait(30) == 0
        assert b"Traceback" not in process.stderr.read()


@posix_only
@pytest.mark.parametrize("delayed", [False, True])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_quietly(start_server, home, number, delayed):
    server = start_server(*WATCHFUL, command=MAIN)
    wait_until(lambda: "Server started..." in server.log)
    if delayed:
        alert_to_five(server)
        server.send("take_a_break", {"_meta": {"progressToken": 1}})
        assert server.read()["method"] == "notifications/progress"
    server.process.send_signal(number)
    assert server.wait() == 0
    assert "Shutting down..." in server.log
    assert "Traceback" not in server.log
    assert shown_state(Context(home))["counters"]["calls_total"] == 5 * delayed


def test_the_sixth_break_blocks_nothing_and_is_answered_after_the_end_of_input(start_server):
    server = start_server(*WATCHFUL, command=MAIN)
    alert_to_five(server)
    delayed, cancelled = server.send("take_a_break"), server.send("chimaek")
    cancel = {"jsonrpc": "2.0", "method": "notifications/cancelled"}
    server.write(json.dumps({**cancel, "params": {"requestId": cancelled}}).encode() + b"\n")
    assert 0 < server.call("get_pet_state")["shift"]["delay_seconds_left"] <= 20
    assert start_server().call("add_ticket") == {"tickets": 1}
    server.process.stdin.close()
    assert server.read(60)["id"] == delayed
    assert server.read_line() == b""
    assert server.wait() == 0


def test_main_starts_a_fresh_shift_and_every_break_fits_the_patterns(start_server):
    alert_to_five(start_server(*WATCHFUL))
    server = start_server("--boss-alertness=0", command=MAIN)
    for name in BREAKS:
        server.write(b'{"jsonrpc": "2.0", "method": "%s", "id": 1}\n' % name.encode())
        text = server.read()["result"]["content"][0]["text"]
        summary, stress, alert = (re.search(pattern, text)[1] for pattern in PATTERNS)
        assert summary
        assert (0 <= int(stress) <= 100, alert) == (True, "0")


@pytest.mark.parametrize(
    ("flag", "value", "limits"),
    [
        *(("--boss_alertness", value, "0-100") for value in ("101", "-1", "abc")),
        ("--boss_alertness_cooldown", "0", "range 1-"),
        ("--toolsets", "pets", "pet, breaks"),
    ],
)
def test_a_bad_flag_is_named_with_its_range(flag, value, limits):
    result = run_cli(flag, value)
    message = result.stderr.splitlines()[-1]
    assert result.returncode == 2
    assert flag in message
    assert limits in message
