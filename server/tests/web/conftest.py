import pytest

from tests.web.support import TOKEN, running


@pytest.fixture(scope="package")
def units():
    with running() as site:
        yield site


@pytest.fixture(scope="package")
def pet():
    with running("--toolsets", "pet,breaks,units", token=TOKEN) as site:
        yield site
