"""How each real client is pointed at the scripted model, and how its terminal is worked.

In files and variables, <url> stands for the model's address and <project> for the folder.
"""

import json
from typing import NamedTuple


class Recipe(NamedTuple):
    files: dict  # its settings, by their path in the user's folder
    variables: dict
    headless: str  # the command for one turn with no terminal; the prompt follows it
    terminal: str = ""  # the command for its terminal, if that opens without an account
    ready: str = ""  # on screen when it takes a prompt
    asking: str = ""  # on screen when it asks for a permission
    yes: str = "Enter"  # the keys that answer it
    no: str = "Escape"
    interrupt: str = "Escape"
    risky: str = ""  # what a command must start with for it to ask
    first_dialog: tuple = ()  # what is on screen at the first launch, and the keys that accept it
    headless_needs_trust: bool = False  # hooks run only once that dialog has been accepted
    escapes_twice: bool = False  # it takes a second Esc to interrupt
    clear: str = "/clear"
    quit: str = "/quit"
    programs: str = (
        "node_modules/.bin"  # where its command is, in the folder that it is installed in
    )


def _commented(settings):
    return f"// The user's own comment.\n{json.dumps(settings, indent=2)}\n"


def _user_s_hook(name):
    return [{"hooks": [{"type": "command", "command": f"touch ~/{name}"}]}]


_CODEX_CONFIG = """\
# The user's own comment.
model = "mock"
model_provider = "mock"
check_for_update_on_startup = false

[analytics]
enabled = false

[model_providers.mock]
name = "mock"
base_url = "<url>/v1"
env_key = "MOCK_KEY"
wire_api = "responses"

[projects."<project>"]
trust_level = "trusted"
"""
# pi never asks by itself. This stands in for a user's own extension that does.
_PI_ASKS = """\
export default (pi) => pi.on("tool_call", async (event, ctx) => {
  if (ctx.hasUI && !(await ctx.ui.confirm("Allow this?", event.toolName))) return { block: true }
})
"""
_NO_REPORTS = {
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    "privacy": {"usageStatisticsEnabled": False},
}
_GEMINI_SETTINGS = _NO_REPORTS | {
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "model": {"name": "gemini-2.5-flash"},
}
_QWEN_SETTINGS = _NO_REPORTS | {"security": {"auth": {"selectedType": "openai"}}}
_OPENCODE_MODEL = {
    "npm": "@ai-sdk/openai-compatible",
    "options": {"baseURL": "<url>/v1", "apiKey": "dummy-key"},
    "models": {"m": {}},
}
_OPENCODE_SETTINGS = {
    "model": "mock/m",
    "small_model": "mock/m",
    "enabled_providers": ["mock"],
    "share": "disabled",
    "provider": {"mock": _OPENCODE_MODEL},
    "permission": {"bash": "ask"},
}
_PI_MODEL = {
    "baseUrl": "<url>/v1",
    "api": "openai-completions",
    "apiKey": "dummy-key",
    "models": [{"id": "m"}],
}
_CLINE_MODEL = {"provider": "openai-compatible", "apiKey": "dummy-key", "model": "mock"}
_CLINE_PROVIDERS = {
    "version": 1,
    "lastUsedProvider": "openai-compatible",
    "providers": {
        "openai-compatible": {
            "settings": _CLINE_MODEL | {"baseUrl": "<url>/v1"},
            "updatedAt": "2026-01-01T00:00:00.000Z",
            "tokenSource": "manual",
        }
    },
}
_CLINE_NOTICES = {"cline-cli-cline-pass-intro": True, "cline-cli-desktop-launch": True}
_DROID_MODEL = {
    "model": "mock",
    "displayName": "mock",
    "baseUrl": "<url>/v1",
    "apiKey": "dummy-key",
    "provider": "generic-chat-completion-api",
}
_DROID_SETTINGS = {
    "customModels": [_DROID_MODEL],
    "hooks": {"UserPromptSubmit": _user_s_hook("prompted")},
}
_HERMES_CONFIG = """\
# The user's own comment.
model:
  provider: custom
  default: mock
  base_url: <url>/v1
  api_key: dummy-key
  context_length: 200000
approvals:
  mode: manual
  destructive_slash_confirm: false
security:
  tirith_enabled: false
"""

RECIPES = {
    "cline": Recipe(
        files={
            ".cline/data/settings/providers.json": json.dumps(_CLINE_PROVIDERS),
            ".cline/data/settings/cli-notices.json": json.dumps({"shown": _CLINE_NOTICES}),
        },
        variables={"CLINE_NO_AUTO_UPDATE": "1"},
        headless="cline --act",
        terminal="cline --auto-approve false",
        ready="What can I do for you",
        asking="Approve tool call",
        yes="y",
        no="n",
        programs="node_modules/cline/bin",  # npm loses the link to it
    ),
    "codex": Recipe(
        files={
            ".codex/config.toml": _CODEX_CONFIG,
            ".codex/rules/ask.rules": 'prefix_rule(pattern=["make"], decision="prompt")\n',
        },
        variables={"MOCK_KEY": "dummy-key"},
        headless="codex exec --ignore-rules --sandbox workspace-write",
        terminal="codex",
        ready="Ask Codex",
        asking="Would you like to run",
        first_dialog=("Hooks need review", "Down", "Enter"),
        headless_needs_trust=True,
    ),
    "copilot": Recipe(
        files={".copilot/config.json": json.dumps({"trustedFolders": ["<project>"]})},
        variables={
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_BASE_URL": "<url>/v1",
            "COPILOT_PROVIDER_API_KEY": "dummy-key",
            "COPILOT_MODEL": "mock",
            "COPILOT_AUTO_UPDATE": "false",
        },
        headless="copilot --allow-all-tools -p",
        terminal="copilot",
        ready="commands",
        asking="Do you want to",
        escapes_twice=True,
        quit="/exit",
    ),
    "droid": Recipe(
        files={
            ".factory/settings.json": _commented(_DROID_SETTINGS),
            ".factory/hooks.json": json.dumps({"Stop": _user_s_hook("stopped")}),
        },
        variables={"FACTORY_DROID_AUTO_UPDATE_ENABLED": "false"},
        headless="droid exec --auto high -m custom:mock-0",
    ),
    "gemini": Recipe(
        files={
            ".gemini/settings.json": _commented(_GEMINI_SETTINGS),
            ".gemini/trustedFolders.json": json.dumps({"<project>": "TRUST_FOLDER"}),
        },
        variables={"GEMINI_API_KEY": "dummy-key", "GOOGLE_GEMINI_BASE_URL": "<url>"},
        headless="gemini --yolo -p",
        terminal="gemini",
        ready="Type your message",
        asking="Allow once",
    ),
    "hermes": Recipe(
        files={".hermes/config.yaml": _HERMES_CONFIG},
        variables={},
        headless="hermes chat --yolo -Q -q",
        terminal="hermes",
        ready="Welcome to Hermes",
        asking="Allow once",
        no="4",
        interrupt="C-c",
        risky="rm -rf old; ",
        programs="bin",
    ),
    "kimi": Recipe(
        files={".kimi-code/config.toml": "# The user's own comment.\n"},
        variables={
            "KIMI_MODEL_NAME": "mock",
            "KIMI_MODEL_API_KEY": "dummy-key",
            "KIMI_MODEL_PROVIDER_TYPE": "openai",
            "KIMI_MODEL_BASE_URL": "<url>/v1",
            "KIMI_DISABLE_TELEMETRY": "1",
            "KIMI_CODE_NO_AUTO_UPDATE": "1",
        },
        headless="kimi -p",
        terminal="kimi",
        ready="context",
        asking="Approve once",
        first_dialog=("Trust this folder", "Enter"),
        clear="/new",
        quit="/exit",
    ),
    "opencode": Recipe(
        files={".config/opencode/opencode.jsonc": _commented(_OPENCODE_SETTINGS)},
        variables={
            "OPENCODE_DISABLE_AUTOUPDATE": "1",
            "OPENCODE_DISABLE_MODELS_FETCH": "1",
            "OPENCODE_DISABLE_DEFAULT_PLUGINS": "1",
            "OPENCODE_DISABLE_LSP_DOWNLOAD": "1",
            "npm_config_offline": "true",
        },
        headless="""env 'OPENCODE_PERMISSION={"bash":"allow"}' opencode run""",
        terminal="opencode",
        ready="Ask anything",
        asking="Allow once",
        escapes_twice=True,
        clear="/new",
        quit="/exit",
    ),
    "pi": Recipe(
        files={
            ".pi/agent/models.json": json.dumps({"providers": {"mock": _PI_MODEL}}),
            ".pi/agent/extensions/ask.js": _PI_ASKS,
        },
        variables={"PI_OFFLINE": "1"},
        headless="pi --model mock/m -p",
        terminal="pi --model mock/m",
        ready="~/shop",
        asking="Allow this",
        clear="/new",
    ),
    "qwen": Recipe(
        files={".qwen/settings.json": _commented(_QWEN_SETTINGS)},
        variables={
            "OPENAI_API_KEY": "dummy-key",
            "OPENAI_BASE_URL": "<url>/v1",
            "OPENAI_MODEL": "mock",
        },
        headless="qwen --yolo -p",
        terminal="qwen --approval-mode default",
        ready="Type your message",
        asking="allow once",
    ),
}
