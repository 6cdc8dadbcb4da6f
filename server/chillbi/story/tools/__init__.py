"""Toolset `story`: the workshop for authors of story chats. One module holds each group."""

from chillbi.mcp.registry import Toolset
from chillbi.story.tools import (
    book,
    checks,
    exchange,
    guides,
    play,
    projects,
    prompts,
    start_sets,
    turns,
)

toolset = Toolset(
    "The story workshop is for story chats on Wrtn's Crack: you write, and it counts, checks and "
    "simulates. Begin with get_design_guide. Text over a limit is saved with an alert: shorten "
    "it and save again. To play-test, give each role only its own get_tester_context."
)
for _group in (guides, projects, prompts, book, start_sets, checks, play, turns, exchange):
    toolset.tools |= _group.toolset.tools
toolset.prompts |= guides.toolset.prompts
