"""`chillbi setup [AGENT] [--remove] [--dry-run] [--yes] [--statusline] [--json]`."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress

from chillbi.agents import IDS, find_adapter
from chillbi.agents.setup.leftovers import plan_clearing
from chillbi.agents.setup.server import require_installed
from chillbi.agents.setup.settings import Step, find_installer
from chillbi.console.arguments import new_parser
from chillbi.console.printing import confirm, print_error, print_json
from chillbi.errors import Refusal
from chillbi.installation.app_folder import find_app_folder
from chillbi.installation.survey import find_agents
from chillbi.launch.obstacles import find_obstacle
from chillbi.system.home import find_home


def main(argv: list[str]) -> int:
    parser = new_parser("setup")
    about = f"one of {', '.join(IDS)}; by default each that is installed"
    parser.add_argument(
        "client", nargs="?", choices=IDS, type=str.lower, metavar="AGENT", help=about
    )
    parser.add_argument("--remove", action="store_true", help="take out what setup added")
    parser.add_argument("--dry-run", action="store_true", help="say what would change")
    parser.add_argument("--yes", "-y", action="store_true", help="with no AGENT, do not ask first")
    parser.add_argument(
        "--statusline", action="store_true", help="also fill its status line, if that is empty"
    )
    parser.add_argument(
        "--json", action="store_true", help="change nothing, and list each agent that is found"
    )
    options = parser.parse_args(argv)
    if options.json:
        found = find_agents(find_home())
        print_json([each._asdict() for each in found if options.client in (None, each.id)])
        return 0
    if options.statusline and not (options.client and find_adapter(options.client).read_statusline):
        able = [name for name in IDS if find_adapter(name).read_statusline]
        parser.error(f"--statusline goes with one of: {', '.join(able)}")
    if not options.remove:
        require_installed()
    is_clear = clear_leftovers(dry_run=options.dry_run)
    if options.client:
        flags = {name: getattr(options, name) for name in ("remove", "dry_run", "statusline")}
        set_up_one(options.client, **flags)
    status = 0 if options.client else _set_up_all(options)
    if not (status or options.remove or options.dry_run) and (obstacle := find_obstacle()):
        print(f"The pet cannot appear yet. {obstacle.reason} {obstacle.next_step}")
    return status or int(not is_clear)


def clear_leftovers(*, dry_run: bool) -> bool:
    """Clear away Chillbi's own copies of settings, and return whether all of that worked."""
    is_clear = True
    for step in plan_clearing():
        try:
            if not dry_run:
                step.make()
            print(f"Would {step.summary}" if dry_run else f"Done: {step.summary}")
        except OSError as error:
            print_error(f"chillbi: could not {step.summary}: {error}")
            is_clear = False
    return is_clear


def set_up_one(
    name: str, *, remove: bool = False, dry_run: bool = False, statusline: bool = False
) -> None:
    plan: Callable[..., list[Step]] = find_installer(name).plan
    steps = plan(remove=remove, **({"statusline": True} if statusline else {}))
    if not steps:
        print("Nothing to remove." if remove else "Already set up.")
    elif dry_run:
        print(*(f"Would {step.summary}" for step in steps), sep="\n")
    else:
        _make(name, steps, remove=remove)
    if not (remove or dry_run):
        _warn(name)


def _set_up_all(options: Namespace) -> int:
    """Set up every agent that is found. One agent's failure does not stop the others."""
    names = [name for name in IDS if options.remove or find_installer(name).found()]
    if not names:
        raise Refusal(f"No agent was found. Name one to set it up anyway: {', '.join(IDS)}.")
    plans, faults = {}, 0
    for name in names:
        title = find_adapter(name).name
        try:
            steps = find_installer(name).plan(remove=options.remove)
        except (Refusal, OSError) as error:
            print(f"{title}: left out. {error}")
            faults += not _works(name)
            continue
        if steps:
            plans[name] = steps
            print(f"{title}:", *(f"  Would {step.summary}" for step in steps), sep="\n")
        elif not options.remove:
            print(f"{title}: already set up.")
    if options.remove and not plans and not faults:
        print("Nothing to remove.")
    if plans and not options.dry_run:
        if not (options.yes or confirm()):
            print("No settings were changed.")
            return 1
        for name, steps in plans.items():
            try:
                _make(name, steps, remove=options.remove)
                if not options.remove:
                    _warn(name)
            except (Refusal, OSError) as error:
                print_error(f"chillbi: {error}")
                faults += 1
    return int(faults > 0)


def _works(name: str) -> bool:
    """Return whether an agent that refused `setup` is connected anyway, such as by a plugin."""
    try:
        finding = find_installer(name).check()
    except (Refusal, OSError):
        return False
    return finding.level == "ok" and not finding.detail.startswith("not set up")


def _warn(name: str) -> None:
    """Print a warning if one of the agent's settings will keep the hooks from running."""
    with suppress(Refusal, OSError):
        finding = find_installer(name).check()
        if finding.level == "failure":
            print(f"But {finding.detail}. {finding.fix}")


def _make(name: str, steps: list[Step], *, remove: bool) -> None:
    if not remove:
        find_app_folder().record_environment()
    for step in steps:
        step.make()
        print(f"Done: {step.summary}")
        if remove and step.backup:
            step.backup.delete()
    if not remove:
        print(find_installer(name).AFTERWARDS)
