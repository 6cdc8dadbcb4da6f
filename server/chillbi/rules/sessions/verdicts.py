"""What a session's test runs and edits say of its work, in whichever order they are reported."""

from itertools import takewhile

from chillbi.rules.sessions.activity import Verdict
from chillbi.rules.sessions.events import TOOL_ENDS, Event, EventKind
from chillbi.rules.sessions.lateness import is_before
from chillbi.rules.sessions.session import MAIN_AGENT, Session, SuiteRun
from chillbi.rules.sessions.tool_calls import REPEAT_SECONDS, tool_key

MAX_RUNS = 50


def note(session: Session, event: Event) -> None:
    """Update the verdict with a prompt, an edit or a test run. Call it before the tool closes."""
    awake = event.awake or 0
    is_prompt = event.kind == EventKind.PROMPT and event.subagent_id == MAIN_AGENT
    if is_prompt and event.resumed_by is None:
        _note_prompt(session, event.turn_id, awake)
    elif event.kind == EventKind.TOOL_END and event.edits_code:
        session["edited"] = max(awake, session["edited"] or 0)
        for run in session["test_runs"]:
            run["is_stale"] |= run["began"] <= awake
    elif event.kind in TOOL_ENDS and event.test_scopes and not event.interrupted:
        _note_run(session, event, awake)
    else:
        return
    # A verdict lasts through later turns, until one of them runs tests or edits code.
    if not is_prompt or _has_worked_in_turn(session):
        session["tests"], session["failing_runs"] = _judge(session)


def result_of(event: Event) -> bool | None:
    """Return whether the tests that a tool ran have passed, or None if that is not known."""
    if event.kind not in TOOL_ENDS or not event.test_hash or event.interrupted:
        return None
    return event.kind == EventKind.TOOL_END if event.has_test_status else event.summary_passed


def may_cheer(session: Session) -> bool:
    return session["tests"] in (None, Verdict.PASSED)


def _note_prompt(session: Session, turn_id: str, awake: float) -> None:
    if turn_id and turn_id == session["prompted_turn"]:  # a repeat
        session["prompted"] = min(awake, session["prompted"] or awake)
    elif not is_before(awake, session["prompted"]):
        session["prompted"], session["prompted_turn"] = awake, turn_id


def _note_run(session: Session, event: Event, awake: float) -> None:
    runs, call = session["test_runs"], session["tools"].get(tool_key(session, event))
    began = min(awake, call["awake"] or awake) if call else awake
    new = SuiteRun(
        tool_id=event.tool_id,
        scopes=list(event.test_scopes),
        passed=result_of(event),
        began=began,
        ended=awake,
        is_stale=is_before(began, session["edited"]),
    )
    if not any(_repeats(run, new) for run in runs):
        runs = sorted([*runs, new], key=lambda run: run["ended"])
        session["test_runs"] = _unsettled(runs)[-MAX_RUNS:]


def _unsettled(runs: list[SuiteRun]) -> list[SuiteRun]:
    """Leave out each run that a later pass of the same command, or of a wider one, has settled."""
    kept: list[SuiteRun] = []
    for at, run in enumerate(runs):
        is_settled = any(later["passed"] and _covers(later, run) for later in runs[at + 1 :])
        # A pass after another command's failure stays, or that failure would seem to end its turn.
        if not is_settled or (run["passed"] and kept and not kept[-1]["passed"]):
            kept.append(run)
    return kept


def _repeats(run: SuiteRun, new: SuiteRun) -> bool:
    if (run["scopes"], run["passed"]) != (new["scopes"], new["passed"]):
        return False
    if new["tool_id"]:
        return run["tool_id"] == new["tool_id"]
    has_own_start = run["ended"] < new["began"] < new["ended"]
    return not has_own_start and abs(new["ended"] - run["ended"]) < REPEAT_SECONDS


def _covers(wider: SuiteRun, run: SuiteRun) -> bool:
    return wider["scopes"][0] in run["scopes"]


def _has_worked_in_turn(session: Session) -> bool:
    times = [session["edited"], *(run["ended"] for run in session["test_runs"])]
    return any(at is not None and at >= (session["prompted"] or 0) for at in times)


def _judge(session: Session) -> tuple[Verdict | None, int]:
    """Return the session's verdict, and how many times in a row its latest command has failed."""
    if not session["test_runs"]:
        return None, 0
    latest, since = session["test_runs"][-1], session["prompted"] or 0
    # A run whose result is unknown neither makes up for a failure nor ends a row of them.
    runs = [run for run in session["test_runs"] if run["passed"] is not None]
    same = [run for run in runs if run["scopes"] == latest["scopes"]]
    streak = len(list(takewhile(lambda run: not run["passed"], reversed(same))))
    # Of earlier turns only the last run counts, or an abandoned command would stay for ever.
    runs = runs[-sum(run["ended"] >= since for run in runs) - 1 :]
    failures = [(at, run) for at, run in enumerate(runs) if not run["passed"]]
    if latest["passed"] is False or any(not run["is_stale"] for _, run in failures):
        return Verdict.FAILED, streak
    is_unchecked = any(
        not any(_covers(later, run) for later in runs[at + 1 :]) for at, run in failures
    )
    if latest["is_stale"] or is_unchecked:
        return Verdict.STALE, 0
    return Verdict.PASSED if latest["passed"] else None, 0
