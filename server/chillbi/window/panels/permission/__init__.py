"""An agent's request to run a tool."""

from chillbi.window.panels.permission.card import PermissionCard

__all__ = ["PermissionCard"]
