"""The panel on which the user answers an agent's request to run a tool."""

from chillbi.window.panels.permission.card import PermissionPanel

__all__ = ["PermissionPanel"]
