import pytest

from chillbi.rules.game.gacha import Owned
from chillbi.wire import messages


@pytest.fixture
def heard(ctx, monkeypatch):
    """The events of the given types that have been sent to the hub so far."""
    sent = []
    monkeypatch.setattr(
        ctx.hub, "publish", lambda news=(): sent.extend(map(messages.to_json, news))
    )
    return lambda *kinds: [event for event in sent if event["type"] in kinds]


@pytest.fixture
def own(ctx):
    """Put so many copies of each character in the collection."""

    def put(**counts):
        with ctx.change(activity=False) as change:
            for name, count in counts.items():
                owned = Owned(count=count, nickname=None, first_rolled_at=None)
                change.collection["inventory"][name] = owned

    return put
