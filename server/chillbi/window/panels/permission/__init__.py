"""The card on which the user answers an agent's request, and the pet's offer to turn it on."""

from chillbi.window.panels.permission.card import PermissionPanel
from chillbi.window.panels.permission.offer import OfferPanel

__all__ = ["OfferPanel", "PermissionPanel"]
