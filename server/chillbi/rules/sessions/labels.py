"""A name for each session that no other session has."""

from collections.abc import Callable, Mapping
from itertools import count

from chillbi.rules.sessions.session import Session


def label_sessions(sessions: Mapping[str, Session]) -> dict[str, str]:
    """Label each session by its title or folder, with its branch, parent or a number if needed."""
    labels = {
        name: session["title"] or session["project"] or session["agent_name"] or "agent"
        for name, session in sessions.items()
    }
    if len(set(labels.values())) == len(labels):
        return labels
    branches = {name: session["branch"] for name, session in sessions.items()}
    _qualify(labels, branches, lambda label, branch: f"{label} · {branch}")
    parents = {n: "" if s["title"] else s["parent"] for n, s in sessions.items()}
    _qualify(labels, parents, lambda label, parent: f"{parent}/{label}")
    taken = set(labels.values())
    for shared, group in _shared(labels).items():
        numbered = (f"{shared} #{number}" for number in count(2))
        for name in sorted(group, key=lambda name: sessions[name]["slot"] or 0)[1:]:
            labels[name] = next(label for label in numbered if label not in taken)
    return labels


def _shared(labels: Mapping[str, str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name, label in labels.items():
        groups.setdefault(label, []).append(name)
    return {label: group for label, group in groups.items() if len(group) > 1}


def _qualify(
    labels: dict[str, str], details: Mapping[str, str], join: Callable[[str, str], str]
) -> None:
    """Add a detail to the labels that are shared, where it tells any of them apart."""
    for label, group in _shared(labels).items():
        if len({details[name] for name in group}) > 1:
            labels.update({name: join(label, details[name]) for name in group if details[name]})
