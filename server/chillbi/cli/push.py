"""`chillbi push [URL] [--after SECONDS] [--format FORMAT] [--test]`, and `chillbi push --off`."""

import argparse
import re
import sys
import time
from pathlib import Path
from typing import NoReturn, get_args

from chillbi.attention.idle import IdleTime
from chillbi.console.arguments import new_parser, whole_number
from chillbi.core.context import Context
from chillbi.errors import Refusal
from chillbi.launch import pusher
from chillbi.push import sending
from chillbi.store import push as stored
from chillbi.store.preferences import find_language
from chillbi.store.push import PushFormat, PushSettings
from chillbi.system.home import find_home

DEFAULT_AFTER_SECONDS = 120
_OFF = "Pushes are off. `chillbi push URL` turns them on."


def main(argv: list[str]) -> int:
    options, home = _parse(argv), find_home()
    if options.off:
        pusher.turn_off(home)
        print("Pushes are off, and the URL is forgotten.")
        return 0
    is_change = (options.url, options.after, options.format) != (None, None, None)
    settings = _change(home, options) if is_change else stored.read_settings(home)
    if settings is None:
        if options.test:
            raise Refusal(_OFF)
        print(_OFF)
        return 0
    if is_change or not options.test:
        print(_describe(settings))
    if options.test:
        failure = sending.send(settings, sending.compose_test(find_language(home)))
        stored.note_outcome(home, time.time(), failure.reason if failure else "")
        if failure:
            raise Refusal(f"The test push failed: {failure.reason}.")
        print("A test push was sent.")
    else:
        print("`chillbi push --test` sends one now.")
    return 0


def _change(home: Path, options: argparse.Namespace) -> PushSettings:
    after = options.after
    if options.url is not None:
        url = (sys.stdin.readline() if options.url == "-" else options.url).strip()
        after = DEFAULT_AFTER_SECONDS if after is None else after
        settings = sending.settings_for(url, after, options.format)
    elif old := stored.read_settings(home):
        after = old.after if after is None else after
        settings = old._replace(after=after, format=options.format or old.format)
    else:
        raise Refusal(_OFF)
    stored.save_settings(home, settings)
    if options.url is not None:
        stored.note_outcome(home, 0, "")  # an earlier URL's failure says nothing of this one
    with Context(home).change(activity=False):  # this starts the pusher for a request that is open
        pass
    return settings


def _describe(settings: PushSettings) -> str:
    form = "plain text, as ntfy takes them" if settings.format == "text" else "JSON"
    if IdleTime().seconds() is None:
        when = f"it has gone unanswered for {settings.after} s, since idle time cannot be read here"
    else:
        when = f"you have been idle for {settings.after} s"
    return (
        f"Pushes are on, in {form}. They work with the pet closed too.\n"
        f"A request, a failure or the end of a long turn is sent once {when}."
    )


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = new_parser("push")
    parser.add_argument(
        "url", nargs="?", metavar="URL", help="an ntfy topic or a webhook; - reads it from stdin"
    )
    parser.add_argument(
        "--after",
        type=whole_number(0, 24 * 60 * 60),
        metavar="SECONDS",
        help=f"how long you must have been idle (default {DEFAULT_AFTER_SECONDS})",
    )
    parser.add_argument(
        "--format",
        choices=get_args(PushFormat),
        help="default: text if the URL's path has one part, as a topic's does, else json",
    )
    parser.add_argument("--test", action="store_true", help="send a push now")
    parser.add_argument("--off", action="store_true", help="stop, and forget the URL")
    refuse = parser.error

    def refuse_without_url(message: str) -> NoReturn:
        refuse(re.sub(r"\S*/\S*", "URL", message))

    parser.error = refuse_without_url  # type: ignore[method-assign]
    options = parser.parse_args(argv)
    if options.off and argv != ["--off"]:
        parser.error("--off takes no other argument")
    return options
