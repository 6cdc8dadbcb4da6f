import pytest

from tests.web.support import running


@pytest.fixture(scope="package")
def server():
    with running() as site:
        yield site


@pytest.fixture
def lab(server):
    yield server
    server.send({"scenario": "ok"}, path="/scenario")
