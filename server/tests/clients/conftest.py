import os
import socket

import pytest

from chillbi.launch import presence
from chillbi.store.preferences import save_preference
from tests.clients.client import INSTALLED, Client, Window
from tests.clients.recipes import RECIPES


def pytest_generate_tests(metafunc):
    """A test runs with each client that its marker names, by default all, that is in AGENTS."""
    if "client" in metafunc.fixturenames:
        named = metafunc.definition.get_closest_marker("clients").args or RECIPES
        chosen = os.environ.get("TEST_AGENTS", "").split() or RECIPES
        metafunc.parametrize("client", [agent for agent in named if agent in chosen], indirect=True)


@pytest.fixture
def client(request, home):
    """A real client that `chillbi setup` has connected."""
    agent = request.param
    assert (INSTALLED / agent / "installed").exists(), "`make test-agents` installs the clients"
    networks = [name for _, name in socket.if_nameindex()]
    assert networks == ["lo"], "real clients run only offline, as `make test-agents` runs them"
    client = Client(agent, home)
    try:
        client.chillbi("setup", agent)
        yield client
    finally:
        client.close()


@pytest.fixture
def window(home, start_hub):
    """The test stands in for a window with answering turned on."""
    hub = start_hub()
    lock = presence.claim_window(home)
    presence.announce_ready(home)
    save_preference(home, "answer_permissions", True)
    yield Window(hub)
    lock.release()
