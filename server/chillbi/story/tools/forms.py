"""Templates, guides, and the rules behind them."""

from typing import Annotated

from chillbi.core.context import Context
from chillbi.jsontext import Json
from chillbi.mcp.arguments import Arg
from chillbi.mcp.registry import Toolset
from chillbi.story import forms
from chillbi.story.forms import TemplateName, Topic
from chillbi.story.tools.common import LanguageArg, library_of

toolset = Toolset()


@toolset.tool("Get a template", read_only=True)
def get_template(
    ctx: Context,
    template_name: Annotated[TemplateName, Arg("Which form.")],
    language: LanguageArg = None,
) -> Json:
    """A form to fill in: replace each [[blank]], and keep the rest."""
    content = forms.template(template_name, language or ctx.language)
    return {"template_name": template_name, "content": content}


@toolset.tool("Get a design guide", read_only=True)
def get_design_guide(
    ctx: Context,
    topic: Annotated[Topic, Arg("Read `workflow` first.")] = "workflow",
    language: LanguageArg = None,
) -> Json:
    """How to write a story chat that fits Crack's limits and plays well."""
    content = forms.guide(topic, language or ctx.language, library_of(ctx).spec)
    return {"topic": topic, "content": content}


@toolset.tool("Get Crack's rules", read_only=True)
def get_crack_spec(ctx: Context) -> Json:
    """Every limit and runtime rule that the workshop applies, graded by how well it is known."""
    spec = library_of(ctx).spec
    return {"fidelity": spec.fidelity, "rules": spec.rules}
