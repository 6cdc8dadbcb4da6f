"""Pets that users bring: Codex and Petdex packs, and single pictures.

The servers use `finding` and what it imports, so those modules need only the standard library.
"""

PACK_PREFIX = "pack_"  # begins every pack's id, and no built-in character's
