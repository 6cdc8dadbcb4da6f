"""`chillbi uninstall [--purge] [--dry-run] [--yes]`."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from chillbi.agents import IDS, find_adapter
from chillbi.agents.claude import marketplace
from chillbi.agents.setup.leftovers import plan_clearing
from chillbi.agents.setup.settings import Step, find_installer
from chillbi.console.arguments import new_parser
from chillbi.console.printing import confirm, print_error, print_plan
from chillbi.errors import Refusal
from chillbi.installation import login, menu_entry, shells
from chillbi.installation.app_folder import AppFolder, find_app_folder, folders_of
from chillbi.installation.running import end_pet
from chillbi.launch import pusher
from chillbi.launch.presence import CLOSED_MARK
from chillbi.store.push import PUSH_FILE
from chillbi.system import files
from chillbi.system.home import DEFAULT_HOME, find_home, has_other_uses
from chillbi.web.background import BackgroundServer

# What a home holds only for running processes, or makes again when it is needed.
_DISPOSABLE = (
    *("*.lock", "*.log", "appkit.json", "hub.json", "inbox", "next.json", "no-display.told"),
    *("pack-cache", "plugin", "running", "upgrade.json", "window.json"),
    *("push.starting", "restarts.json", "revival.tried"),
)
_SIGNS_OF_A_HOME = ("live.json", "state.copy.json", "setup-backups", "window-prefs.json")


def main(argv: list[str]) -> int:
    parser = new_parser("uninstall")
    parser.add_argument(
        "--purge", action="store_true", help="also delete the collection, packs and stories"
    )
    parser.add_argument("--dry-run", action="store_true", help="say what would change")
    parser.add_argument("--yes", "-y", action="store_true", help="do not ask first")
    options = parser.parse_args(argv)
    app, home = find_app_folder(), find_home()
    if options.purge and home.exists() and not _is_only_ours(home):
        raise Refusal(f"{home} holds other files too, so `--purge` cannot delete it.")
    summaries = []
    for environment in app.environments():
        with folders_of(environment):
            summaries += [step.summary for step in _plan_environment(app)]
    # These come after the others have worked, so that the command is there to try again.
    last_steps = [*_plan_home(home, purge=options.purge), *_plan_app(app)]
    print_plan(dict.fromkeys([*summaries, *(step.summary for step in last_steps)]))
    if options.dry_run:
        return 0
    if not (options.yes or confirm()):
        print("Nothing was changed.")
        return 1
    for environment in app.environments():
        with folders_of(environment):
            _clear_environment(app)
    for step in last_steps:
        step.make()
    print("Done. Restart the agent sessions that are open.")
    if home.exists():
        print(f"Your collection, settings, packs and stories stay in {home}.")
    if marketplace.is_plugin_enabled():
        print("The plugin stays. `claude plugin uninstall chillbi@chillbi` removes it.")
    if Path(sys.prefix) != app.venv:
        print("This command stays. Remove it as you installed it, as by `pipx uninstall chillbi`.")
    return 0


def _plan_environment(app: AppFolder) -> Iterator[Step]:
    """Plan the steps whose places depend on the folder variables."""
    yield from _plan_disconnecting()
    yield from _plan_plugin(app)
    if login.has_entry():
        yield Step("turn off Start at login", login.turn_off)
    if ((home := find_home()) / PUSH_FILE).exists():
        yield Step("turn pushes off, and forget their URL", partial(pusher.turn_off, home))
    if home.is_dir():
        yield Step("close the pet, and stop any server in the background", partial(_stop, home))


def _clear_environment(app: AppFolder) -> None:
    """Plan anew and make the steps, since an earlier environment may have shared some files."""
    for step in list(_plan_environment(app)):
        step.make()
        if step.backup:
            step.backup.delete()
    for step in plan_clearing():
        step.make()


def _plan_disconnecting() -> Iterator[Step]:
    for agent in IDS:
        name = find_adapter(agent).name
        try:
            steps = find_installer(agent).plan(remove=True)
        except (Refusal, OSError) as error:
            reminder = partial(
                print_error, f"Remove any entries of Chillbi's from {name} yourself."
            )
            yield Step(f"{name}: leave it as it is. {error}", reminder)
            continue
        yield from (step._replace(summary=f"{name}: {step.summary}") for step in steps)


def _plan_plugin(app: AppFolder) -> Iterator[Step]:
    """Plan to remove the plugin that the installer added, or to give back the user's own."""
    if marketplace.local_folder() != app.plugin or not shutil.which("claude"):
        return
    earlier = [Path(name) for name in app.recorded("marketplaces")[-1:]]
    if earlier and (earlier[0] / ".claude-plugin").is_dir():
        summary = f"Claude Code: run the plugin from {earlier[0]} again"
        yield Step(summary, partial(marketplace.point_at, earlier[0]))
    else:
        yield Step("Claude Code: remove the plugin", marketplace.remove_plugin)


def _plan_home(home: Path, *, purge: bool) -> Iterator[Step]:
    if not home.is_dir():
        return
    if purge:
        summary = f"delete {home}, with your collection, packs and stories"
        yield Step(summary, partial(_delete_home, home))
    elif _is_only_ours(home):
        yield Step(f"delete the logs and caches in {home}", partial(_tidy, home))


def _is_only_ours(home: Path) -> bool:
    """Return whether all in it is Chillbi's. A user's folders may be named `inbox` or `stories`."""
    folder = home.resolve()
    is_used = any((folder / name).exists() for name in _SIGNS_OF_A_HOME)
    is_a_home = is_used or folder.name == Path(DEFAULT_HOME).name or not any(folder.iterdir())
    return is_a_home and not has_other_uses(folder)


def _stop(home: Path) -> None:
    background = BackgroundServer(home)
    for daemon in (background.tunnel, background.server):
        daemon.stop()
        daemon.forget()
    end_pet(home)
    files.remove(home / CLOSED_MARK)  # or the next install's sessions would bring no pet


def _delete_home(home: Path) -> None:
    shutil.rmtree(home.resolve())
    files.remove(home)  # if it was a link


def _tidy(home: Path) -> None:
    if marketplace.is_plugin_enabled():  # its sessions still use these files
        return
    for path in [path for pattern in _DISPOSABLE for path in home.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            with suppress(PermissionError):  # on Windows, an open session holds it
                path.unlink()


def _leave_path(app: AppFolder) -> None:
    for note in shells.remove(app):
        print_error(note)


def _plan_app(app: AppFolder) -> Iterator[Step]:
    if not app.lock.exists():
        return
    entries = " and ".join(app.recorded("entries"))
    if sys.platform == "win32":
        from chillbi.installation import windows

        yield Step(f"take {app.bin} off your PATH", partial(windows.remove_from_path, app))
        delete = partial(windows.delete_after_exit, app)
    else:
        places = ", ".join(app.recorded("profiles")) or "the shell"
        yield Step(f"take the command off the PATH of {places}", partial(_leave_path, app))
        delete = app.delete
    if entries:
        yield Step(f"delete {entries}", partial(menu_entry.remove, app))
    yield Step(f"delete the program, {app.path}", delete)
