import pytest

from tests.story.support import MockModel, Workshop


@pytest.fixture
def empty(ctx):
    """The story tools, in this process, with no project yet."""
    return Workshop(ctx)


@pytest.fixture
def shop(empty):
    """The story tools on a copy of the English sample."""
    empty.create_sample_project(project_name="sample")
    return empty


@pytest.fixture
def model(monkeypatch):
    with MockModel() as mock:
        monkeypatch.setenv("CHILLBI_MODEL_URL", mock.url)
        monkeypatch.setenv("CHILLBI_MODEL", "tiny")
        yield mock
