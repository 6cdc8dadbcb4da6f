"""`chillbi http` from a shell. The tunnel is a stand-in script, and the only thing on the PATH."""

import json
import os
import re
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import psutil
import pytest

from chillbi.errors import Refusal
from chillbi.system.logs import MAX_BYTES
from chillbi.system.processes import end_family, start_time
from chillbi.web.background import BackgroundServer
from chillbi.web.settings import HttpSettings
from tests.support import kill, make_program, run_cli, wait_until
from tests.web.support import Site, message, running

PING = message("ping")
TUNNEL = """
import os, sys, time
assert sys.argv[1] == "tunnel" and sys.argv[-1].startswith("http://127.0.0.1:"), sys.argv
print("INF Requesting new quick Tunnel on trycloudflare.com...", file=sys.stderr)
print(f"INF |  https://stand-in-{os.getpid()}.trycloudflare.com  |", file=sys.stderr)
time.sleep(600)
"""
NOISY_TUNNEL = TUNNEL.replace(
    "time.sleep(600)",
    """
while not os.path.exists(os.path.join(os.environ["CHILLBI_HOME"], "noise")):
    time.sleep(0.02)
os.write(2, b"ERR Unable to reach the origin service\\n" * 50_000)
time.sleep(600)
""",
)
FAILING_TUNNEL = """
import sys
sys.exit('Post "https://api.trycloudflare.com/tunnel": no such host')
"""


@pytest.fixture(autouse=True)
def cloudflared(tmp_path, home, monkeypatch):
    def install(source):
        make_program(tmp_path / "cloudflared", source)

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PORT", "0")
    yield install
    background = BackgroundServer(home)
    background.server.stop()
    background.tunnel.stop()


def http(*arguments):
    done = run_cli("http", *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def refusal(*arguments):
    done = run_cli("http", *arguments)
    assert done.returncode == 1, done
    assert "Traceback" not in done.stderr
    return done.stderr


def pids(home):
    background = BackgroundServer(home)
    return background.server.pid, background.tunnel.pid


def local(home):
    return Site(f"{BackgroundServer(home).settings.url}/mcp")


def test_up_restart_and_down_with_no_tunnel(home, monkeypatch):
    assert "chillbi http up" in refusal("url")
    monkeypatch.setenv("CHILLBI_HTTP_TOKEN", "mine")
    http("up", "--toolsets", "pet", "--allow-host", "pet.example")
    monkeypatch.delenv("CHILLBI_HTTP_TOKEN")
    url, (first, _) = http("url"), pids(home)
    assert f"{url} (pid {first}; pet)" in http("up")
    assert "restart" in refusal("up", "--toolsets", "units")
    http("restart", "--lab")
    assert (http("url"), start_time(first)) == (url, None)
    chosen = Site(url, "mine").send({"scenario": "ok"}, {"Host": "pet.example"}, path="/scenario")
    assert chosen.status == 200
    assert "server: stopped" in http("down")
    assert run_cli("http", "status").returncode == 1
    assert "not running" in http("down")


def test_restart_keeps_the_tunnel_s_url_and_down_stops_both(home, cloudflared):
    cloudflared(TUNNEL)
    http("up", "--tunnel")
    url, (server, tunnel) = http("url"), pids(home)
    stand_in = int(re.fullmatch(r"https://stand-in-(\d+)\.trycloudflare\.com/mcp", url)[1])
    assert start_time(stand_in) >= start_time(tunnel)  # on Windows it is behind a wrapper
    http("restart", "--tunnel")
    assert http("url") == url
    assert pids(home)[0] not in (server, None)
    assert local(home).send(PING, {"Host": urlsplit(url).hostname}).status == 200
    assert local(home).send(PING, {"Host": "another.trycloudflare.com"}).status == 403
    assert "must stay" in refusal("restart", "--port", "1")
    started = (*pids(home), stand_in)
    http("down")
    assert [start_time(pid) for pid in started] == [None, None, None]


def test_up_brings_back_a_tunnel_that_has_died(home, cloudflared):
    cloudflared(TUNNEL)
    http("up", "--tunnel")
    url, (_, tunnel) = http("url"), pids(home)
    end_family(tunnel)
    assert "tunnel: ended" in http("status")
    http("up", "--tunnel")
    assert local(home).send(PING, {"Host": urlsplit(http("url")).hostname}).status == 200
    assert local(home).send(PING, {"Host": urlsplit(url).hostname}).status == 403


def stand_in_of(url):
    return int(re.search(r"stand-in-(\d+)", url)[1])


@pytest.mark.parametrize("restarted", [False, True])
def test_the_tunnel_ends_with_a_crashed_server(home, cloudflared, restarted):
    cloudflared(f"import signal; signal.signal(signal.SIGTERM, signal.SIG_IGN){TUNNEL}")
    http("up", "--tunnel", "--toolsets", "pet")
    url = http("url")
    if restarted:
        http("restart")
    kill(pids(home)[0])
    wait_until(lambda: pids(home)[1] is start_time(stand_in_of(url)) is None, "the tunnel's end")
    assert b"The server has ended" in (home / "http-tunnel.log").read_bytes()
    assert "restart --tunnel" in run_cli("http", "status").stdout
    assert "chillbi http up" in refusal("url")
    cloudflared(TUNNEL)
    assert "; pet)" in http("restart", "--tunnel")
    assert http("url") != url


def test_a_program_that_takes_the_port_during_a_restart_is_never_published(home, cloudflared):
    cloudflared(TUNNEL)
    http("up", "--tunnel")
    tunnel, background = psutil.Process(stand_in_of(http("url"))), BackgroundServer(home)
    stop, taken = background.server.stop, []

    def stop_and_take_the_port():
        if stop():
            if sys.platform != "win32":  # Wine does not say that a process is suspended
                wait_until(lambda: tunnel.status() == psutil.STATUS_STOPPED, "the tunnel's pause")
            taken.append(socket.create_server(("127.0.0.1", background.settings.port)))

    background.server.stop = stop_and_take_the_port
    with pytest.raises(Refusal, match="did not start"):
        background.start(background.settings, "", "", tunnel=False, fresh_shift=False)
    with taken[0]:
        assert start_time(tunnel.pid) is None


def test_a_refused_restart_leaves_the_tunnel_working(home, cloudflared):
    cloudflared(TUNNEL)
    url = http("up", "--tunnel") and http("url")
    http("restart")
    assert "no lab" in refusal("restart", "--sdk", "--lab")
    assert psutil.Process(stand_in_of(url)).status() != psutil.STATUS_STOPPED
    assert http("url") == url


def test_behind_a_tunnel_the_lab_needs_its_flag_or_a_token(home, cloudflared, monkeypatch):
    def choose(token=None):
        return Site(local(home).url, token).send({"scenario": "auth-401"}, path="/scenario").status

    cloudflared(TUNNEL)
    http("up")
    assert choose() == 200
    assert "The scenario lab is off" in http("up", "--tunnel")
    assert (choose(), local(home).send(PING).status) == (404, 200)
    monkeypatch.setenv("CHILLBI_HTTP_TOKEN", "mine")
    http("restart")
    assert (choose(), choose("mine")) == (401, 200)
    monkeypatch.delenv("CHILLBI_HTTP_TOKEN")
    http("down")
    assert "Anyone who reaches the lab" in http("up", "--tunnel", "--lab")
    assert choose() == 200


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        (["--allow-host", "mcp.example"], 404),
        (["--allow-origin", "*"], 404),
        (["--allow-host", "localhost"], 200),
    ],
)
def test_a_server_that_others_reach_has_no_lab(flags, status):
    with running(*flags) as site:
        assert site.send({"scenario": "auth-401"}, path="/scenario").status == status


@pytest.mark.parametrize(
    ("host", "has_lab"),
    [("0.0.0.0", False), ("::", False), ("", False), ("devbox", False), ("127.0.0.2", True)],
)
def test_nor_has_one_on_a_public_address(host, has_lab):
    settings = HttpSettings(host=host)
    assert settings.has_lab(needs_token=False) == has_lab
    assert settings.has_lab(needs_token=True)


def test_a_restart_from_another_shell_keeps_the_stories_folder(home, tmp_path, monkeypatch):
    def folder():
        asked = message("tools/call", {"name": "list_projects"})
        return Site(local(home).url, "mine").send(asked).result["structuredContent"]["folder"]

    monkeypatch.setenv("CHILLBI_HTTP_TOKEN", "mine")
    monkeypatch.setenv("CHILLBI_STORIES", str(tmp_path / "tales"))
    http("up", "--toolsets", "story")
    monkeypatch.delenv("CHILLBI_STORIES")
    http("restart")
    assert folder() == str(tmp_path / "tales")
    kill(pids(home)[0])
    http("up", "--toolsets", "story")
    assert folder() == str(home / "stories")


def test_the_tunnel_s_log_stays_bounded(home, cloudflared):
    cloudflared(NOISY_TUNNEL)
    http("up", "--tunnel")
    (home / "noise").touch()
    log = home / "http-tunnel.log"
    wait_until(lambda: b"lines were dropped" in log.read_bytes() and log.stat().st_size < MAX_BYTES)
    assert b"trycloudflare.com" in log.read_bytes()
    assert pids(home)[1]


def test_a_missing_or_failing_tunnel_leaves_things_as_they_were(home, cloudflared):
    assert "cloudflared" in refusal("up", "--tunnel")
    cloudflared(FAILING_TUNNEL)
    assert "no such host" in refusal("up", "--tunnel")
    assert pids(home) == (None, None)
    http("up")
    before = pids(home)
    assert "no such host" in refusal("up", "--tunnel")
    assert pids(home) == before


def test_no_tunnel_is_opened_to_another_program_s_port(home, cloudflared):
    cloudflared(TUNNEL)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "Choose another --host or --port" in refusal("up", "--tunnel", "--port", port)
        assert "Choose another --host or --port" in refusal("--port", port)
    assert not (home / "http-tunnel.log").exists()


def test_a_stale_record_gets_nobody_signalled(home):
    home.mkdir()
    stale = {"pid": os.getpid(), "started": 1.0}
    (home / "http-server.json").write_text(json.dumps(stale), encoding="utf-8")
    assert "server: not running" in http("down")


def test_bad_settings_name_their_cause(monkeypatch):
    assert "no lab" in refusal("--sdk", "--lab")
    assert "not an origin" in refusal("--allow-origin", "app.example")
    assert "--tunnel goes with" in run_cli("http", "--tunnel").stderr
    monkeypatch.setenv("PORT", "eighty")
    assert "PORT must be a whole number" in refusal()


@pytest.mark.parametrize(
    ("absent", "flags", "extra"), [("uvicorn", [], "http"), ("mcp", ["up", "--sdk"], "sdk2026")]
)
def test_without_the_extra_it_gives_the_install_command(absent, flags, extra):
    code = f"import sys; sys.modules['{absent}'] = None; from chillbi.cli import main; exit(main())"
    command = [sys.executable, "-c", code, "http", *flags]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    assert f'pip install "chillbi[{extra}]"' in done.stderr


def test_the_stdio_server_loads_none_of_this():
    command = [sys.executable, "-X", "importtime", "-m", "chillbi"]
    asked = json.dumps(message("tools/list"))
    done = subprocess.run(command, input=asked, capture_output=True, encoding="utf-8")
    assert "pet_say" in done.stdout
    assert "convert_" not in done.stdout
    for package in (
        "chillbi.web",
        "chillbi.web.lab",
        "chillbi.web.lint",
        "chillbi.units",
        "chillbi.story",
        "starlette",
        "chardet",
    ):
        assert package not in done.stderr
