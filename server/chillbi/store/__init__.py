"""The state on disk, shared by any number of processes."""
