"""Connecting coding agents: `chillbi setup`, and the Claude Code plugin's own start-up."""
