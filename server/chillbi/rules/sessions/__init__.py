"""The rules that turn agents' events into the activity of each session."""
