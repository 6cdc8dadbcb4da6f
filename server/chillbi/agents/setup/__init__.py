"""Editors for agents' settings files, which the installers of all adapters share."""
