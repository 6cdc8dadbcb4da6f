"""What the commands share: their list, argument parsing and safe printing."""

COMMANDS = {
    "open": "show the pet on the desktop",
    "close": "close the pet's window",
    "say": "show a speech bubble",
    "status": "print the state on one line, without counting a call",
    "next": "go to the most urgent session's terminal; again for the next",
    "sessions": "open the list of sessions, with the keyboard",
    "today": "report where the agents' day went",
    "run": "show any command as a session",
    "follow": "show another machine's sessions on this pet",
    "push": "send requests and endings to your phone while you are away",
    "call": "run any tool from a shell",
    "doctor": "check the installation, and say how to fix it",
    "setup": "connect coding agents",
    "uninstall": "take back all that was installed; the collection stays",
    "hook": "report one agent event, read from stdin",
    "statusline": "print the pet's line for an agent's status bar",
    "pack": "add, list, remove, check or export character packs",
    "http": "serve tools over Streamable HTTP",
    "lint": "hold an MCP server against PlayMCP's rules",
    "story": "audit a story project",
}
