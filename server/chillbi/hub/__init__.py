"""The hub: one process for each home, which broadcasts the state over WebSocket."""
