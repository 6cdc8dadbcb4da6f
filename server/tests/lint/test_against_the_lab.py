import json

import pytest

from chillbi.web.lab.scenarios import SCENARIOS
from chillbi.web.lint.check import check_server
from tests.support import run_cli
from tests.web.support import TOKEN, running

SERVICE = "Unit Expert(단위전문가)"
BROKEN = {
    "auth": "auth-401 auth-403",
    "protocol": "unsupported-min-version",
    "tools": "tools-list-error tools-list-null tools-list-empty too-many-tools",
    "speed": "delayed-response",
    "name": "duplicate-tool-name invalid-tool-name-char invalid-tool-name-length "
    "forbidden-kakao-name",
    "required": "missing-name missing-description missing-input-schema missing-annotations",
    "description": "long-description missing-service-name-in-description",
    "annotations": "incomplete-annotations",
}
RULES = {name: rule for rule, names in BROKEN.items() for name in names.split()}


@pytest.fixture(scope="module")
def lab():
    with running() as site:
        yield site


def errors(findings):
    """A busy machine may earn the speed warning."""
    return [finding.rule for finding in findings if finding.severity == "error"]


def test_the_lab_agrees_on_the_rule_that_each_scenario_breaks():
    assert {name: scenario.rule for name, scenario in SCENARIOS.items()} == RULES | {"ok": None}


@pytest.mark.parametrize(("scenario", "rule"), RULES.items())
def test_each_scenario_breaks_exactly_its_rule(lab, scenario, rule):
    assert errors(check_server(lab.url, {"X-MCP-Test-Scenario": scenario}, SERVICE)) == [rule]


def test_ok_passes(lab):
    done = run_cli("lint", lab.url, "--service-name", SERVICE, "--json")
    assert (done.returncode, json.loads(done.stdout)) == (0, {"findings": []})
    assert "rules pass" in run_cli("lint", lab.url).stdout


def test_a_broken_rule_is_printed_with_its_fix(lab):
    arguments = ("lint", lab.url, "--header", "X-MCP-Test-Scenario: forbidden-kakao-name")
    done = run_cli(*arguments)
    assert done.returncode == 1
    assert (
        "error [name] Tool 'kakao_convert_length' has 'kakao' in its name.\n  fix: " in done.stdout
    )
    [finding] = json.loads(run_cli(*arguments, "--json").stdout)["findings"]
    assert list(finding) == ["rule", "severity", "message"]


def test_it_reads_the_sdk_s_sessions_streams_and_redirects():
    with running("--sdk", "--toolsets", "breaks", token=TOKEN) as site:
        assert errors(check_server(f"{site.url}/", site.headers, None)) == []
        assert errors(check_server(site.url, {}, None)) == ["auth"]
