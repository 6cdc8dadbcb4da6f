"""The hub's messages, and the ways in which other processes reach it."""
