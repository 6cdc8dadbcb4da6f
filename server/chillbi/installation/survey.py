"""Which agents this machine has, and how each is connected."""

from pathlib import Path

from chillbi.agents import IDS, find_adapter
from chillbi.agents.claude import marketplace
from chillbi.agents.fields import part
from chillbi.agents.setup.settings import find_installer
from chillbi.errors import Refusal
from chillbi.installation.found_agent import FoundAgent
from chillbi.system import files


def find_agents(home: Path) -> list[FoundAgent]:
    """Return each agent that is found. This runs Claude Code, which takes a second or two."""
    reports = last_reports(home)
    return [_examine(agent, reports.get(agent)) for agent in IDS if find_installer(agent).found()]


def last_reports(home: Path) -> dict[str, float]:
    """Return when each agent last reported. It reads without the lock, which may be stuck."""
    times = part(files.read_object(home / "live.json"), "agents", "reported").items()
    return {name: at for name, at in times if isinstance(at, int | float)}


def _examine(agent: str, reported_at: float | None) -> FoundAgent:
    name = find_adapter(agent).name
    try:
        finding = find_installer(agent).check()
    except (Refusal, OSError) as error:
        return FoundAgent(agent, name, False, False, reported_at, str(error), "")
    is_connected = not finding.detail.startswith("not set up")
    by_plugin = agent == "claude" and marketplace.is_plugin_enabled()
    fault = "" if finding.level == "ok" else finding.detail
    return FoundAgent(agent, name, is_connected, by_plugin, reported_at, fault, finding.fix)
