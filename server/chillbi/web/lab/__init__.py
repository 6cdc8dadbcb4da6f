"""The scenario lab: an MCP server that misbehaves on demand, for people who write clients."""
