"""What every tool and command builds on: the locked change, agents' events and the snapshot."""
