"""What each client's requests show on the card, and what its hook replies to each answer."""

import json

import pytest

from chillbi.agents import find_adapter, named_adapter
from chillbi.agents.answering import read_request, write_reply
from chillbi.rules.sessions.permissions import MAX_PLAN, MAX_TYPED, Answer, Grant
from chillbi.rules.sessions.session import new_session
from chillbi.wire.messages import Decision
from tests.agents.events import recorded, tool
from tests.support import ROOT

CLAUDE, OPENCODE = find_adapter("claude"), find_adapter("opencode")
COLOURS = [{"label": "Red", "description": "Warm"}, {"label": "Blue", "description": "Cool"}]
QUESTIONS = [
    {"question": "One?", "header": "Colour", "options": COLOURS, "multiSelect": False},
    {"question": "Many?", "header": "Colours", "options": COLOURS, "multiSelect": True},
]
ASKS = tool("PermissionRequest", tool_name="AskUserQuestion", tool_input={"questions": QUESTIONS})
PLAN = {"plan": "# Plan", "planFilePath": "/plans/a.md"}
PLANS = tool("PermissionRequest", tool_name="ExitPlanMode", tool_input=PLAN)
RUNS = tool("PermissionRequest", command="npm test")


def read(payload, adapter=CLAUDE):
    return read_request(adapter, payload, new_session("shop", 0))


def reply(payload, behavior, adapter=CLAUDE, **more):
    """The hook's decision, or None if it makes none."""
    text = write_reply(adapter, payload, read(payload, adapter), Decision("q", behavior, **more))
    output = json.loads(text or "null")
    return output and output.get("hookSpecificOutput", {}).get("decision", output)


def rule(name, content=None, **changes):
    rules = [{"toolName": name} | ({} if content is None else {"ruleContent": content})]
    return {
        "type": "addRules",
        "rules": rules,
        "behavior": "allow",
        "destination": "session",
    } | changes


def suggesting(*suggestions):
    return RUNS | {"permission_suggestions": json.dumps(suggestions)}


def test_answers_are_filed_under_their_questions():
    decision = reply(ASKS, "allow", answers=(Answer(text="초록"), Answer((1, 0), "Teal")))
    answers = {"One?": "초록", "Many?": "Red, Blue, Teal"}
    assert decision["updatedInput"] == {"questions": QUESTIONS, "answers": answers}


@pytest.mark.parametrize(
    "first",
    [
        Answer(),
        Answer((2,)),
        Answer((-1,)),
        Answer((0, 1)),
        Answer((0,), "and"),
        Answer(text="x" * (MAX_TYPED + 1)),
    ],
    ids=range(6),
)
def test_an_answer_that_the_question_does_not_allow_decides_nothing(first):
    assert reply(ASKS, "allow", answers=(first, Answer((0,)))) is None


@pytest.mark.parametrize(
    ("payload", "behavior", "more"),
    [
        (ASKS, "allow", {}),
        (ASKS, "allow", {"answers": (Answer((0,)),)}),
        (RUNS, "allow", {"always": True}),
        (RUNS, "allow", {"stop": True}),
        (RUNS, "allow", {"reason": "No."}),
        (RUNS, "allow", {"answers": (Answer((0,)),)}),
        (suggesting(rule("Bash", "ls")), "deny", {"always": True}),
        (RUNS, None, {}),
    ],
)
def test_a_decision_that_was_not_offered_is_none(payload, behavior, more):
    assert reply(payload, behavior, **more) is None


@pytest.mark.parametrize(
    "questions",
    [
        [],
        "Which?",
        [QUESTIONS[0]] * 2,
        [QUESTIONS[0], None],
        [QUESTIONS[0] | {"kind": "slider"}],
        [QUESTIONS[0] | {"options": [{"label": 1}]}],
        [QUESTIONS[0] | {"options": [{"label": "Red", "cost": "high"}]}],
        [QUESTIONS[0] | {"question": "x" * 8000}],
    ],
    ids=range(8),
)
def test_questions_that_cannot_be_shown_whole_stay_in_the_terminal(questions):
    assert read(ASKS | {"tool_input": {"questions": questions}}) is None


def test_a_plan_is_approved_as_it_was_shown_or_sent_back():
    more = PLANS | {"tool_input": PLAN | {"allowedPrompts": [{"tool": "Bash", "prompt": "any"}]}}
    assert reply(more, "allow") == {"behavior": "allow", "updatedInput": PLAN}
    assert [grant.kind for grant in read(PLANS).grants] == ["accept_edits"]
    assert reply(PLANS, "allow", always=True)["updatedPermissions"][0]["mode"] == "acceptEdits"
    assert reply(PLANS, "deny", reason="Test first.")["message"].endswith("said: Test first.")
    for plan in ("", "x" * (MAX_PLAN + 1)):
        assert read(PLANS | {"tool_input": {"plan": plan}}) is None


@pytest.mark.parametrize(
    ("suggestion", "kind", "target"),
    [
        (rule("Bash", "npm test *"), "run_starting", "npm test"),
        (rule("Bash", "npm test:*"), "run_starting", "npm test"),
        (rule("Bash", "npm test"), "run_exactly", "npm test"),
        (rule("Bash", "git * main *"), "run_matching", "git * main *"),
        (rule("Bash", "ls*"), "run_matching", "ls*"),
        (rule("Read", "//srv/data/**"), "read_folder", "/srv/data"),
        (rule("Edit", "~/notes/**"), "edit_folder", "~/notes"),
        (rule("WebFetch", "domain:example.com"), "fetch_domain", "example.com"),
        (rule("mcp__db__query"), "use_tool", "mcp__db__query"),
    ],
)
def test_always_sends_back_the_very_rule_that_was_described(suggestion, kind, target):
    payload = suggesting(suggestion)
    assert [(grant.kind, grant.target) for grant in read(payload).grants] == [(kind, target)]
    assert reply(payload, "allow", always=True)["updatedPermissions"] == [suggestion]
    assert reply(payload, "allow") == {"behavior": "allow"}


def test_the_plugin_s_hook_passes_on_a_suggested_mode_and_folder():
    hooks = json.loads((ROOT / "hooks" / "hooks.json").read_bytes())["hooks"]
    passed = hooks["PermissionRequest"][0]["hooks"][0]["input"]
    payload = {name: v for name, v in recorded("PermissionRequest").items() if name in passed}
    assert read(payload).grants == (
        Grant("add_folder", "session", "/home/user/project"),
        Grant("accept_edits", "session", rule="acceptEdits"),
    )


@pytest.mark.parametrize(
    "unknown",
    [
        {"type": "setMode", "mode": "bypassPermissions", "destination": "session"},
        {"type": "addDirectories", "directories": [None], "destination": "session"},
        rule("Bash", "ls", type="replaceRules"),
        rule("Bash", "ls", behavior="deny"),
        rule("Bash", "ls", destination="cliArg"),
        rule("Bash", "ls", expires="never"),
        rule("Bash", "echo \\*"),
        rule("Bash"),
        rule("mcp__db"),
        rule("Read", "/src/**"),
        rule("Read", "//home/*/.ssh/**"),
        rule("Skill", "deploy"),
        None,
    ],
    ids=range(13),
)
def test_one_suggestion_that_cannot_be_described_withholds_always(unknown):
    payload = suggesting(rule("Bash", "ls"), unknown)
    assert read(payload).grants == () and reply(payload, "allow", always=True) is None


@pytest.mark.parametrize("agent", ["codex", "qwen", None])
def test_a_client_is_offered_only_what_it_takes(agent):
    adapter, payload = named_adapter(agent, "Name"), suggesting(rule("Bash", "ls"))
    request = read(payload, adapter)
    assert (request.grants, request.takes_stop, request.takes_reason) == ((), False, bool(agent))
    assert reply(payload, "deny", adapter, stop=True) is None
    assert reply(payload, "deny", stop=True)["interrupt"] is True
    if agent is None:
        assert read(ASKS, adapter) is read(PLANS, adapter) is None


def test_a_patch_shows_as_its_lines():
    patch = "*** Begin Patch\n*** Update File: a.py\n@@\n-return 1\n+return 2\n*** End Patch"
    payloads = {
        "codex": {"tool_name": "apply_patch", "tool_input": {"command": patch}},
        "opencode": {"tool_name": "apply_patch", "arguments": {"patchText": patch}},
    }
    for agent, payload in payloads.items():
        request = read(payload, find_adapter(agent))
        assert (request.kind, request.detail, request.preview) == ("edit", "a.py", patch)


def test_opencode_gets_the_body_of_its_own_reply():
    runs = {"tool_name": "bash", "permission": "bash", "arguments": {"command": "touch a"}}
    runs["always"] = ["touch *"]
    grant = Grant("run_starting", "until_restart", "touch", "bash: touch *")
    assert read(runs, OPENCODE).grants == (grant,)
    assert read(runs | {"always": ["touch *", "l? *"]}, OPENCODE).grants == ()
    assert reply(runs, "allow", OPENCODE, always=True) == {"reply": "always"}
    assert reply(runs, "deny", OPENCODE, stop=True) == {"reply": "reject"}
    assert "Later." in reply(runs, "deny", OPENCODE, reason="Later.")["message"]
    asks = {"questions": [{"question": "?", "options": COLOURS, "multiple": True, "custom": False}]}
    assert reply(asks, "allow", OPENCODE, answers=(Answer((0, 1)),)) == {
        "answers": [["Red", "Blue"]]
    }
    assert reply(asks, "allow", OPENCODE, answers=(Answer(text="Teal"),)) is None
