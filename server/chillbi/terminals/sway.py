"""Sway, through `swaymsg`."""

from collections.abc import Iterator

from chillbi.jsontext import Json
from chillbi.terminals.programs import ask, parse, succeeds
from chillbi.terminals.types import Layout, Window


class Sway:
    def __init__(self) -> None:
        self._by_x11_id: dict[int | None, str] = {}

    def layout(self) -> Layout:
        views = list(_views(parse(ask("swaymsg", "--raw", "--type", "get_tree")) or {}))
        self._by_x11_id = {view.get("window"): str(view["id"]) for view in views}
        return Layout(
            [Window(str(view["id"]), view["pid"], view.get("name") or "") for view in views],
            next((str(view["id"]) for view in views if view.get("focused")), None),
        )

    def handle_of(self, window_id: int) -> str | None:
        return self._by_x11_id.get(window_id)

    def activate(self, handle: str) -> bool:
        return succeeds("swaymsg", f"[con_id={handle}] focus")


def _views(node: Json) -> Iterator[Json]:
    if "pid" in node:
        yield node
    for child in (*node.get("nodes", ()), *node.get("floating_nodes", ())):
        yield from _views(child)
