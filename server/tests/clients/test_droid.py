"""The real Droid's tour, as far as it goes without the account that its terminal needs."""

import pytest

from tests.clients.droid_rpc import DroidRpc
from tests.clients.watcher import Watcher

pytestmark = [pytest.mark.clients("droid"), pytest.mark.timeout(600)]


def test_the_tour_over_json_rpc(client, start_hub, window_lock):
    hub, droid = Watcher(start_hub(), window=True), DroidRpc(client)
    start = client.state()

    def asks(prompt, *, allow):
        droid.say(prompt)
        session = client.shows("needs_you")
        assert (session["waiting_for"], session["tool"]) == ("permission", "Execute")
        hub.wait_for_details(subject=client.model.script[prompt][0]["shell"])
        droid.answer(allow=allow)

    asks("GO_TEST", allow=True)
    session = hub.wait_for("done", tests="failed", failing_runs=1, background=False)
    assert (session["project"], session["pid"]) == ("shop", droid.process.pid)
    hub.wait_for_details(task="GO_TEST", gist="Tested.")
    # The user's own hooks still run, in whichever of the two files they are.
    assert (client.user / "prompted").exists() and (client.user / "stopped").exists()
    (client.project / "fixed").touch()
    asks("GO_TEST", allow=True)
    hub.wait_for("done", tests="passed")
    state = client.state()
    assert state["counters"]["calls_total"] == start["counters"]["calls_total"] + 2
    assert state["gacha"]["tickets"] == start["gacha"]["tickets"] + 1

    create = {"file_path": str(client.project / "cart.py"), "content": "pass\n"}
    client.model.script["GO_WRITE"] = [{"tool": "Create", "input": create}, {"text": "Test it?"}]
    droid.say("GO_WRITE")
    droid.answer(allow=True)
    hub.wait_for("done", tests="stale", waiting_for="question")
    hub.wait_for_details(files=["cart.py"], gist="Test it?")

    asks("GO_DENY", allow=False)
    client.shows("idle")
    assert not (client.project / "denied").exists()

    asks("GO_LONG", allow=True)
    assert client.shows("working")["work"] == "running"
    droid.interrupt()
    client.shows("idle")

    droid.say("GO_HOLD")
    client.wait(client.model.holding.is_set, "the model's request")
    client.shows("thinking")
    droid.interrupt()
    client.shows("idle")

    client.model.script["GO_401"] = [{"status": 401}]
    droid.say("GO_401")
    hub.wait_for("failed", reason="auth", died=False)
    client.wait(lambda: any(row["error"] for row in hub.details.values()), "the error's words")
    droid.quit()
    client.shows()

    droid = DroidRpc(client)
    droid.say("GO_HOLD")
    client.shows("thinking")
    droid.process.kill()
    droid.quit()
    assert client.shows("failed")["died"] is True
