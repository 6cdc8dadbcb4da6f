"""The MCP server that an agent starts and talks to over stdio."""
