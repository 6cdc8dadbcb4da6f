"""Run the official MCP conformance suite against `chillbi http`.

    make conformance

The suite, and Node 22 if the PATH has an older one, are installed into .scratch/ on first use.
"""

import os
import shutil
import subprocess
import sys

from tests.support import ROOT
from tests.web.support import running

VERSION = "0.2.0-alpha.12"
FOLDER = ROOT / ".scratch" / "conformance"
SUITE = FOLDER / VERSION / "node_modules/@modelcontextprotocol/conformance/dist/index.js"

HANDSHAKE, STATELESS = "2025-11-25", "2026-07-28"
IN_BOTH = ("tools-list", "prompts-list", "resources-list", "completion-complete")
# Every server scenario that needs no fixture tool, prompt, resource or session.
SCENARIOS = {
    HANDSHAKE: (
        *IN_BOTH,
        "dns-rebinding-protection",
        "server-initialize",
        "ping",
        "logging-set-level",
    ),
    STATELESS: (
        *IN_BOTH,
        "dns-rebinding-protection",
        "server-stateless",
        "caching",
        "http-header-validation",
        "sep-2164-resource-not-found",
        "input-required-result-unsupported-methods",
    ),
}
# These call diagnostic tools that a server must add for the suite. See docs/dev/testing.md.
NEEDS_FIXTURES = """server:
  - server-stateless:sep-2575-server-rejects-undeclared-capability
  - server-stateless:sep-2575-missing-capability-http-400
  - server-stateless:sep-2575-http-server-no-independent-requests-on-stream
  - server-stateless:sep-2575-server-no-log-without-loglevel
"""


def has_node_22():
    node = shutil.which("node")
    version = subprocess.check_output([node, "--version"], text=True) if node else "v0"
    return int(version[1:].partition(".")[0]) >= 22


def install():
    FOLDER.mkdir(parents=True, exist_ok=True)
    os.environ["PATH"] = f"{FOLDER / 'node' / 'bin'}{os.pathsep}{os.environ['PATH']}"
    if not has_node_22():
        if not shutil.which("micromamba"):
            sys.exit("The suite needs Node 22 or later on the PATH, or micromamba to fetch it.")
        create = ["micromamba", "create", "-qy", "-p", FOLDER / "node", "-c", "conda-forge"]
        subprocess.run([*create, "nodejs=22"], check=True)
    if not SUITE.exists():
        npm = [shutil.which("npm"), "install", "--no-audit", "--no-fund", "--ignore-scripts"]
        package = f"@modelcontextprotocol/conformance@{VERSION}"
        subprocess.run([*npm, "--prefix", FOLDER / VERSION, package], check=True)


def passes(url, version, scenario):
    baseline = FOLDER / "needs-fixtures.yml"
    baseline.write_text(NEEDS_FIXTURES, encoding="utf-8")
    command = ["node", SUITE, "server", "--url", url, "--expected-failures", baseline]
    command += ["--spec-version", version, "--scenario", scenario]
    done = subprocess.run(command, cwd=FOLDER, capture_output=True, encoding="utf-8", timeout=300)
    tally = next((line for line in done.stdout.splitlines() if line.startswith("Passed:")), "")
    passed = done.returncode == 0 and bool(tally) and not tally.startswith("Passed: 0/")
    print(f"{'ok  ' if passed else 'FAIL'} {version} {scenario:42} {tally}", flush=True)
    if not passed:
        print(done.stdout, done.stderr)
    return passed


def main():
    install()
    with running() as site:
        outcomes = [passes(site.url, v, name) for v, names in SCENARIOS.items() for name in names]
    print("Four checks of server-stateless do not apply: see Conformance in docs/dev/testing.md.")
    return int(not all(outcomes))


if __name__ == "__main__":
    sys.exit(main())
