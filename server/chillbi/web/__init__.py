"""MCP over Streamable HTTP: the transport, its guards, and the background server."""
