"""100 clients on loopback against `chillbi http` and `chillbi http --sdk`, in alternating rounds.

    make bench-http_load

Each client keeps one connection, and sends its next `tools/call` as soon as it has checked the
last answer. It exits 1 if a target is missed.
"""

import argparse
import asyncio
import json
import re
import sys
import time
from dataclasses import dataclass, field
from statistics import mean, quantiles
from typing import Any

import psutil

from tests.web.support import METRE, message, running, stateless

CLIENTS = 100
MEAN_TARGET_SECONDS = 0.1
DELAY_SECONDS = 5
ANSWER = b"1 m = 100 cm"


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    errors: int = 0
    elapsed: float = 0
    server_cpu: float = 0

    @property
    def rate(self) -> float:
        return len(self.seconds) / self.elapsed

    def row(self, label: str) -> str:
        if len(self.seconds) < 2:
            return f"{label:34} no replies, {self.errors} errors"
        p99, cpu = quantiles(self.seconds, n=100)[98], self.server_cpu / len(self.seconds)
        figures = (
            f"{self.rate:8.0f}{mean(self.seconds) * 1e3:9.1f}{p99 * 1e3:8.1f}{cpu * 1e3:12.3f}"
        )
        return f"{label:34}{figures}{self.errors:8}"


def raw_request(body: object, headers: dict[str, str]) -> bytes:
    data = json.dumps(body).encode()
    fields = headers | {
        "Host": "127.0.0.1",
        "Content-Type": "application/json",
        "Accept": "application/json, text/event-stream",
        "Content-Length": str(len(data)),
    }
    head = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
    return f"POST /mcp HTTP/1.1\r\n{head}\r\n".encode() + data


async def client(port: int, request: bytes, until: float, tally: Tally) -> None:
    """Plain streams: an HTTP library would cost more than the server under test."""
    try:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        while (started := time.perf_counter()) < until:
            writer.write(request)
            async with asyncio.timeout(30):
                head = await reader.readuntil(b"\r\n\r\n")
                length = re.search(rb"(?i)content-length: (\d+)", head)
                body = await reader.readexactly(int(length[1])) if length else b""
            tally.errors += not (head.startswith(b"HTTP/1.1 200") and ANSWER in body)
            tally.seconds.append(time.perf_counter() - started)
        writer.close()
    except (OSError, EOFError):
        tally.errors += 1


async def load(site: Any, request: bytes, seconds: float, tally: Tally) -> None:
    launcher = psutil.Process(site.process.pid)
    processes = [launcher, *launcher.children()]

    def cpu() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in processes)

    cpu_before, started = cpu(), time.perf_counter()
    until = started + seconds
    await asyncio.gather(*(client(site.port, request, until, tally) for _ in range(CLIENTS)))
    tally.elapsed += time.perf_counter() - started
    tally.server_cpu += cpu() - cpu_before


async def compare(ours: Any, sdk: Any, version: str, request: bytes, rounds: int) -> list[str]:
    mine, theirs = Tally(), Tally()
    for site in (ours, sdk):
        await load(site, request, 0.3, Tally())  # to warm up
    for _ in range(rounds):
        await load(ours, request, 2, mine)
        await load(sdk, request, 2, theirs)
    print(mine.row(f"{version} chillbi http"), theirs.row(f"{version} --sdk"), sep="\n")
    slower = [f"{version}: slower than --sdk"] if mine.rate < theirs.rate else []
    return misses(version, mine) + slower


async def beside_delays(ours: Any) -> list[str]:
    body, prompt, delayed = message("tools/call", METRE), Tally(), Tally()
    slow = raw_request(body, {"X-MCP-Test-Scenario": "delayed-response"})
    await asyncio.gather(
        load(ours, slow, 1, delayed), load(ours, raw_request(body, {}), DELAY_SECONDS - 1, prompt)
    )
    print(prompt.row(f"beside {len(delayed.seconds)} delayed requests"))
    undelayed = delayed.errors or min(delayed.seconds, default=0) < DELAY_SECONDS - 0.1
    return misses("beside delays", prompt) + (["the delayed requests failed"] if undelayed else [])


def misses(label: str, tally: Tally) -> list[str]:
    if tally.errors or not tally.seconds:
        return [f"{label}: {tally.errors} errors"]
    return [f"{label}: the mean is over 100 ms"] * (mean(tally.seconds) >= MEAN_TARGET_SECONDS)


async def measure(rounds: int) -> list[str]:
    handshake = message("tools/call", METRE), {"MCP-Protocol-Version": "2025-11-25"}
    requests = {"2025-11-25": handshake, "2026-07-28": stateless("tools/call", METRE)}
    print(f"{'':34}{'req/s':>8}{'mean ms':>9}{'p99 ms':>8}{'CPU ms/req':>12}{'errors':>8}")
    missed = []
    with running() as ours, running("--sdk") as sdk:
        for version, request in requests.items():
            missed += await compare(ours, sdk, version, raw_request(*request), rounds)
        return missed + await beside_delays(ours)


def main() -> int:
    parser = argparse.ArgumentParser(description="Load `chillbi http` with 100 loopback clients.")
    parser.add_argument("--rounds", type=int, default=3, help="of 2 s for each server")
    missed = asyncio.run(measure(parser.parse_args().rounds))
    print("\n".join(f"MISSED {miss}" for miss in missed) or "Every target is met.")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
