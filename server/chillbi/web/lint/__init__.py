"""The policy check: any Streamable HTTP server, held against the rules of PlayMCP."""
