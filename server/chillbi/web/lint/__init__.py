"""Checks any Streamable HTTP server against the rules of PlayMCP."""
