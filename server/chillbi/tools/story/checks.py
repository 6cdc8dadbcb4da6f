"""The audit of a project, and the check of one reply."""

from typing import Annotated

from chillbi.jsontext import Json
from chillbi.mcp.registry import Arg, Toolset
from chillbi.story.audit import audit
from chillbi.story.play.contract import read_contract
from chillbi.story.play.replies import check_reply
from chillbi.story.project import Variant
from chillbi.tools.context import Context
from chillbi.tools.story.common import MAX_TEXT, VariantArg, current, library_of

toolset = Toolset()


@toolset.tool("Audit the project", read_only=True)
def audit_project(
    ctx: Context, variant: Annotated[Variant | None, Arg("If omitted: all.")] = None
) -> Json:
    """Check lengths, variants' headings, symbols and names (errors), and keyword collisions
    (warnings). Each finding has a file and a line."""
    return audit(current(ctx), library_of(ctx).spec, variant)


@toolset.tool("Check a reply", read_only=True)
def check_response(
    ctx: Context,
    reply: Annotated[str, Arg("A narrator's reply.", max_length=MAX_TEXT)],
    input: Annotated[str, Arg("What the player said, which matters for /OOC.")] = "",
    persona_name: Annotated[str, Arg("The player's name, to catch lines spoken for them.")] = "",
    variant: VariantArg = None,
) -> Json:
    """Hold a reply against the output rules that the main prompt states, listed in `contract`."""
    contract = read_contract(current(ctx).main_prompt(variant))
    findings = check_reply(contract, reply, input, persona_name)
    return {
        "passed": all(finding.severity != "error" for finding in findings),
        "findings": [finding.to_json() for finding in findings],
        "contract": contract.rules(),
    }
