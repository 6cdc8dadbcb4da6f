"""Masking secrets, and choosing the words that a row shows."""

import base64
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chillbi.agents.masking import mask, masked
from chillbi.rules.sessions.events import Said
from chillbi.rules.sessions.excerpts import error_of, gist_of, task_of

TAIL = "abcdefghij0123456789"  # made up, and joined to its prefix here so that no scanner minds it


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        *(("use {} now", prefix + TAIL) for prefix in ("sk-ant-api03-", "ghp_", "xoxb-1-", "hf_")),
        ("aws {}", "AKIA" + "EXAMPLE234567890"),
        ("jwt {}", "eyJ" + "hbGciOiJub25lIn0.eyJhIjoxfQ.c2ln"),
        ("curl -H 'Authorization: Bearer {}' x", "abc"),
        ("curl -H 'Authorization: Basic {}' x", "dTpw"),
        ("curl -H 'X-Api-Key: {}' x", "abc"),
        ("curl -H 'Cookie: {}' x", "id=1; more=2"),
        ("curl -u ann:{} x", "pw"),
        ("curl 'x.test/?api_key={}&page=2'", "abc"),
        ("psql postgres://ann:{}@db/shop", "p@ss"),
        ("DB_PASSWORD={} make", "'two words'"),
        ("export STRIPE_KEY={}; make", "abc"),
        ("PGPASSWORD={} psql", "abc"),
        ("deploy --token {} --force", "abc"),
        ("deploy --client-secret={}", "abc"),
        ("mysql -u root -p{} shop", "abc"),
        ("docker login -u ann -p {}", "abc"),
        ('{{"apiKey": {}, "a": 1}}', '"abc"'),
        (r'curl -d "{{\"password\": {}}}" x', r"\"abc\""),
        ('os.environ["API_KEY"] = {}', '"abc"'),
        ("aws configure set aws_secret_access_key {}", "abc/def"),
        ("git clone https://{}@example.test/a", TAIL),
        ("psql postgres://ann:{}@db/shop", "pa/ss"),
        ("curl 'x.test/?sv=1&sig={}'", "abc"),
        ("curl -H 'Authorization: {}' x", TAIL),
        ("echo {} | sudo -S true", "abc"),
        ("gh secret set A --body {}", "abc"),
        ("ALTER USER ann WITH PASSWORD {};", "'abc'"),
        ("Server=a;Pwd={};", "abc"),
        ("mongosh -u ann -p {}", "abc"),
        ("password: {}\nuser: ann", "abc"),
        ("My API key is {} there", TAIL),
        ("Use the token {} there", TAIL),
        ("비밀번호는 {}입니다", "hunter22"),
        ("My password is {} there", "hunter22"),
        ("-----BEGIN RSA PRIVATE KEY-----{}-----END RSA PRIVATE KEY-----", "\nabc\ndef\n"),
    ],
)
def test_a_secret_is_masked_and_the_rest_stays(text, secret):
    assert mask(text.format(secret)) == text.format("•••")


def test_random_keys_are_masked():
    rng = Random(1)
    keys = [base64.b64encode(rng.randbytes(30)).decode() for _ in range(500)]
    assert sum(mask(key) == "•••" for key in keys) >= 495


@pytest.mark.parametrize(
    "text",
    [
        "rm -rf build && git push --force origin HEAD",
        "git show 2bd5cdd81814b0b4ecb491a2ac272048b33a2de7 --author=ann --author ann",
        "git clone git@example.test:ann/shop.git https://example.test:8080/a@b",
        "pytest tests/test_auth.py::test_a_token_expires_after_24_hours -k token",
        "cat /Users/Ann/Library/94d72f03-a632-45ff-98a5-75e30716c8d6/AppDelegate2.swift",
        "cat src/main/java/com/Shop/OAuth2AuthorizationRequestRedirectFilter.java",
        "run --max-tokens 100 --token-file t.txt max_tokens=5 sort_key=name --password-stdin x",
        'TOKEN=$TOKEN API_KEY="$(pass show key)" make',
        "mkdir -p task-list-of-everything && pip install scikit-learn sk-video",
        "The token is expired, and a bearer token needs the secret: nothing else.",
        "Reset password: add a page. Fix auth: OAuth2 is broken. refresh-token: rotate on use",
        "grep -rn 'password=' src && rg \"token:\" . | head",
        "USE_AUTH=true docker run -u 1000:1000 shop curl x",
        "mysqldump shop | gzip && cp -pr a b",
        "rg getUserByIdAndOrgIdOrNull /Users/Ann/Dev/MyApp/iOS/UI/V2/A1/Foo",
        "run Qwen2-5-Coder-32B-Instruct-Q4_K_M npm_package_devDependencies",
        "if token == other or key = 1",
        "docker pull shop@sha256:" + "0123456789abcdef" * 4,
        "/home/user/.claude/projects/-home-user-project/x86_64-linux-gnu/python3/v2",
        "로그인 리디렉션을 고쳐 주세요",
    ],
)
def test_ordinary_text_is_left_as_it_is(text):
    assert mask(text) == text


def test_no_hidden_character_and_no_cut_lets_a_secret_through():
    assert masked(Said(subject="\x1b[31mTOK\u200bEN=abc \u202els\0")).subject == "TOKEN=••• ls"
    for size in range(860, 900):
        assert "pw" not in masked(Said(subject=f"{'x' * size} db://ann:{'pw' * 20}@host")).subject


@pytest.mark.parametrize(
    ("reply", "gist"),
    [
        (
            "Perfect! The `__init__` of **a_b_c** is [fixed](x). More.",
            "The __init__ of a_b_c is fixed.",
        ),
        (
            "## Summary\n\n- Moved v1.2 to a.py, e.g. its *tests*.\n- More",
            "Moved v1.2 to a.py, e.g. its tests.",
        ),
        (
            "```sh\nmake?\n```\n| a | b |\n|---|---|\nThree tests still fail:",
            "Three tests still fail",
        ),
        ("It works. Shall I push it?", "Shall I push it?"),
        ("Two ways.\n\n**Which one?**\n\n1. Red\n2. Blue", "Which one?"),
        ("Why? A typo. It is fixed.\nAll pass.", "Why?"),
        ("Done.", "Done."),
        ("완료했습니다. **로그인**을 고쳤어요. 테스트도 통과해요.", "로그인을 고쳤어요."),
        (
            "It works. Shall I run `git add . && git commit`?",
            "Shall I run `git add . && git commit`?",
        ),
        pytest.param("Start.\n```\n" + "code\n" * 9000 + "```\nGo on?", "Go on?", id="long"),
        ("", ""),
    ],
)
def test_the_gist(reply, gist):
    assert gist_of(masked(Said(reply=reply)).reply) == gist


@given(st.lists(st.sampled_from('a1 .?`*_[]()#>-|"\\\n\0\u202e\ud800')).map("".join))
def test_any_text_gives_one_printable_line(text):
    said = masked(Said(prompt=text, reply=text, error=text))
    assert (task_of(said.prompt) + gist_of(said.reply) + error_of(said.error)).isprintable()


def test_the_task_is_the_first_line_that_says_something():
    assert task_of("<context>\n# Fix it\nmore") == "Fix it"
    assert [task_of(words) for words in ("ok, continue", "응 계속해", "2")] == ["", "", ""]
    assert task_of("No more tabs") == "No more tabs" and len(task_of("word " * 99)) == 200


@pytest.mark.parametrize(
    "text",
    [
        "API Error: Too many",
        "[API Error: Too many]",
        '429: {"code":429,"message":"Too many"}',
        r'[API Error: {"error":{"message":"{\"error\":{\"message\":\"Too many\"}}"}}]',
    ],
)
def test_an_error_loses_its_wrapping(text):
    assert error_of(text) == "Too many"
