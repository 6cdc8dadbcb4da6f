"""Pictures of characters: the built-in cast and installed packs, behind one interface."""
