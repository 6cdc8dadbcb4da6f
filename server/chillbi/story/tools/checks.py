"""The audit of a project, and the check of one reply."""

from typing import Annotated

from chillbi.core.context import Context
from chillbi.jsontext import Json
from chillbi.mcp.arguments import Arg
from chillbi.mcp.registry import Toolset
from chillbi.story.audit import audit
from chillbi.story.play.contract import read_contract
from chillbi.story.play.replies import check_reply
from chillbi.story.play.stage import called_shortcut
from chillbi.story.tools.common import MAX_TEXT, VariantArg, Variants, current, library_of

toolset = Toolset()


@toolset.tool("Audit the project", read_only=True)
def audit_project(
    ctx: Context, variant: Annotated[Variants | None, Arg("If omitted: all.")] = None
) -> Json:
    """Check lengths, variants' headings, symbols, names and saved scenes (errors), and keyword
    collisions (warnings). Each finding has a file and a line."""
    return audit(current(ctx), library_of(ctx).spec, None if variant == "both" else variant)


@toolset.tool("Check a reply", read_only=True)
def check_response(
    ctx: Context,
    reply: Annotated[str, Arg("A narrator's reply.", max_length=MAX_TEXT)],
    input: Annotated[str, Arg("What the player said, which matters for /OOC and shortcuts.")] = "",
    persona_name: Annotated[str, Arg("The player's name, to catch lines spoken for them.")] = "",
    variant: VariantArg = None,
) -> Json:
    """Hold a reply against the output rules that the main prompt states, listed in `contract`."""
    project = current(ctx)
    contract = read_contract(project.main_prompt(variant))
    called = called_shortcut(library_of(ctx).spec, project.book(variant).shortcuts, input)
    findings = check_reply(contract, reply, input, persona_name, called[0] if called else None)
    return {
        "passed": all(finding.severity != "error" for finding in findings),
        "findings": [finding.to_json() for finding in findings],
        "contract": contract.rules(),
    }
