"""The Model Context Protocol: the tool registry, the JSON-RPC core and its transports."""
