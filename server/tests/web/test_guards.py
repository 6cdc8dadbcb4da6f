import pytest

from chillbi.errors import Refusal
from chillbi.web.sites import AllowedSites, host_pattern, origin_pattern
from chillbi.web.tokens import stored_token
from tests.support import posix_only
from tests.web.support import TOKEN, message, running

PING = message("ping")


@pytest.mark.parametrize(
    ("path", "body"), [("/mcp", PING), ("/scenario", {"scenario": "auth-403"})]
)
@pytest.mark.parametrize(
    ("headers", "way_out"),
    [
        ({"Host": "elsewhere.example"}, "--allow-host"),
        ({"Host": "localhost.elsewhere.example"}, "CHILLBI_ALLOWED_HOSTS"),
        ({"Host": "elsewhere.example", "Origin": "http://elsewhere.example"}, "--allow-host"),
        ({"Origin": "https://elsewhere.example"}, "--allow-origin"),
        ({"Origin": "http://127.0.0.1.elsewhere.example"}, "CHILLBI_ALLOWED_ORIGINS"),
        ({"Origin": "null"}, "--allow-origin"),
    ],
)
def test_a_foreign_site_is_refused_and_told_the_way_in(units, path, body, headers, way_out):
    refused = units.send(body, headers, path=path)
    assert refused.status == 403
    assert way_out in refused.error["message"]
    assert "Access-Control-Allow-Origin" not in refused.headers
    assert units.send(PING).status == 200


def test_this_machine_is_welcome_and_anyone_may_ask_for_health(units):
    for host in ("localhost", "LocalHost:1234", "[::1]:8000"):
        assert units.send(PING, {"Host": host, "Origin": "http://localhost:6274"}).status == 200
    assert units.get("/healthz", {"Host": "balancer.example"}).status == 200


def test_flags_and_variables_allow_more():
    flags = ("--allow-host", "https://One.example/mcp", "--allow-origin", "https://app.example/")
    variables = {
        "CHILLBI_ALLOWED_HOSTS": "two.example:8443, *.three.example",
        "CHILLBI_ALLOWED_ORIGINS": "https://other.example:443",
    }
    with running(*flags, "--toolsets", "pet", token=TOKEN, **variables) as site:
        for host in ("one.example", "two.example:8443", "a.three.example"):
            assert site.send(PING, {"Host": host, "Origin": f"https://{host}"}).status == 200
        assert site.send(PING, {"Host": "xthree.example"}).status == 403
        assert site.send(PING, {"Origin": "http://app.example"}).status == 403
        for origin in ("https://app.example", "https://other.example"):
            asking = {"Origin": origin, "Access-Control-Request-Method": "POST"}
            assert site.send(None, asking | {"Authorization": None}, verb="OPTIONS").status == 200
            answer = site.send(PING, {"Origin": origin})
            assert answer.headers["Access-Control-Allow-Origin"] == origin


def test_the_address_that_a_request_came_to_is_its_own():
    sites = AllowedSites((), ())
    assert sites.objection("192.0.2.7:8000", None, "192.0.2.7") is None
    assert sites.objection("192.0.2.7:8000", None, "::ffff:192.0.2.7") is None
    assert sites.objection("192.0.2.8:8000", None, "192.0.2.7")
    assert AllowedSites(["*"], ["*"]).objection("any.example", "https://b.example", "") is None


def test_patterns_are_checked_at_the_start():
    assert host_pattern("2001:DB8::1") == host_pattern("[2001:db8::1]:80") == "2001:db8::1"
    with pytest.raises(Refusal, match="not a host"):
        host_pattern("me@example")
    with pytest.raises(Refusal, match="not an origin"):
        origin_pattern("app.example")


@pytest.mark.parametrize(
    "header", [None, "Bearer", "Bearer wrong", f"Basic {TOKEN}", "Bearer \xe9"]
)
def test_any_toolset_but_units_needs_the_token(pet, header):
    refused = pet.send(message("tools/list"), {"Authorization": header})
    assert refused.status == 401
    assert refused.headers["WWW-Authenticate"].startswith("Bearer")
    assert TOKEN.encode() not in refused.body
    assert pet.send(PING, {"Authorization": f"bearer  {TOKEN}"}).status == 200


def test_a_given_token_guards_the_units_service_and_its_lab():
    with running("--allow-host", "units.example", token=TOKEN) as site:
        for path, body in (("/mcp", PING), ("/scenario", {"scenario": "ok"})):
            assert site.send(body, {"Authorization": None}, path=path).status == 401
            assert site.send(body, path=path).status == 200
        assert "with the token in CHILLBI_HTTP_TOKEN" in site.read_log()
        assert "Anyone who reaches" not in site.read_log()
        assert not site.home.exists()


def test_a_token_is_made_once_and_kept_in_the_home(home):
    for _ in range(2):
        with running("--toolsets", "pet", "--lab", CHILLBI_HOME=home) as site:
            token = stored_token(home)
            assert site.send(PING).status == 401
            assert site.send({"scenario": "ok"}, path="/scenario").status == 401
            assert site.send(PING, {"Authorization": f"Bearer {token}"}).status == 200
            assert token not in site.read_log() + site.get("/").body.decode()
    assert len(token) >= 43


def test_a_token_file_may_be_edited(home):
    home.mkdir()
    (home / "http-token").write_bytes(b"\xef\xbb\xbfmine\r\n")
    assert stored_token(home) == "mine"
    (home / "http-token").write_bytes(b"two words")
    with pytest.raises(Refusal, match="no spaces"):
        stored_token(home)


@posix_only
def test_the_token_is_private(home):
    stored_token(home)
    assert (home / "http-token").stat().st_mode & 0o777 == 0o600
