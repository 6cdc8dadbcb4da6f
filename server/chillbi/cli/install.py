"""What `install.sh` runs. It is no `chillbi` command, since it needs a copy of the repository.

It starts on the Python that was found, with no library: it shows the plan, asks, and installs the
program. The installed Python then runs it again with `--finish`, for all that is outside the
app's folder.
"""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from chillbi import __version__
from chillbi.agents import find_adapter
from chillbi.agents.claude import marketplace
from chillbi.agents.setup.settings import find_installer
from chillbi.cli import run_command, setup
from chillbi.cli.call import run_tool
from chillbi.console.printing import confirm, print_error, print_plan
from chillbi.errors import Refusal
from chillbi.installation import menu_entry, program, shells
from chillbi.installation.app_folder import AppFolder, find_app_folder
from chillbi.installation.running import end_pet
from chillbi.installation.survey import find_agents
from chillbi.launch.obstacles import missing_display
from chillbi.launch.presence import CLOSED_MARK, older_window_pid, window_pid
from chillbi.system import files, libraries
from chillbi.system.home import find_home
from chillbi.system.lock import FileLock, is_held
from chillbi.system.plugin import FOLDER_VARIABLE
from chillbi.system.remedies import install_command

NO_USABLE_PYTHON = 41  # install.sh then offers to get one


def main(argv: list[str]) -> int:
    options, app = _parser().parse_args(argv), find_app_folder()
    if options.finish is not None:
        return _finish(app, options)
    if not libraries.can_install():
        print(f"{sys.executable} has no pip. `{install_command(['pip'])}` would add it.")
        return NO_USABLE_PYTHON
    _refuse_sudo()
    app.require_ours()
    if options.plugin:
        marketplace.require_claude()
    agents = [] if options.command_only else _agents_to_connect(app, options)
    print(f"Chillbi {__version__}, on Python {sys.version.split()[0]} ({sys.executable}).")
    print_plan(_describe(app, options, agents))
    if options.dry_run:
        return 0
    if not (options.yes or confirm()):
        is_left = (app.path / "python").exists() and not app.is_installed
        left = f"Nothing was installed. The downloaded Python stays until you delete {app.path}."
        print(left if is_left else "Nothing was changed.")
        return 1
    app.make_folder(app.path)
    try:
        with FileLock(app.lock, timeout=libraries.INSTALL_SECONDS):
            print("Installing the program and its libraries...", flush=True)
            program.install(app)
            return _run_on_installed_python(app, [*argv, "--finish", *agents])
    except (Refusal, OSError) as error:
        outcome = "The earlier install stays." if app.is_installed else "Nothing was installed."
        raise Refusal(f"{error}\n{outcome}") from None
    finally:
        # A Python that was downloaded is kept for the next try.
        if not (app.is_installed or (app.path / "python").exists() or is_held(app.lock)):
            app.delete()


def _refuse_sudo() -> None:
    """Refuse to fill a user's folder with root's files. macOS's sudo keeps HOME."""
    if (
        sys.platform != "win32"
        and "SUDO_USER" in os.environ
        and Path.home().stat().st_uid != os.geteuid()
    ):
        raise Refusal("Run the installer without sudo. It needs no root.")


def _run_on_installed_python(app: AppFolder, arguments: list[str]) -> int:
    # The plugin's window may have started this, and its libraries are not the installed ones.
    of_plugin = (FOLDER_VARIABLE, "PYTHONPATH", "PYTHONPYCACHEPREFIX")
    variables = {name: value for name, value in os.environ.items() if name not in of_plugin}
    command = [str(app.python), "-E", "-P", "-m", "chillbi.cli.install", *arguments]
    return subprocess.run(command, env=variables).returncode


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="install.ps1" if sys.platform == "win32" else "install.sh",
        description="Install or upgrade Chillbi for this user. It shows its plan, and asks.",
        allow_abbrev=False,
    )
    parser.add_argument("--yes", "-y", action="store_true", help="do not ask")
    parser.add_argument("--dry-run", action="store_true", help="only show the plan")
    parser.add_argument(
        "--plugin", action="store_true", help="connect Claude Code by the plugin, with its commands"
    )
    parser.add_argument(
        "--command-only", action="store_true", help="connect no agent, and do not open the pet"
    )
    parser.add_argument("--finish", nargs="*", help=argparse.SUPPRESS)
    return parser


def _agents_to_connect(app: AppFolder, options: argparse.Namespace) -> list[str]:
    """Return the agents that are found, less those disconnected since an earlier install."""
    return [
        each.id
        for each in find_agents(find_home())
        # A fault may only mean that this Python has no library to read the settings with.
        if (each.is_connected or each.fault or each.id not in app.recorded("agents"))
        and not (each.by_plugin or (each.id == "claude" and options.plugin))
    ]


def _copies_plugin(options: argparse.Namespace) -> bool:
    """Return whether the plugin is to run from the app's folder, and so outlive any clone."""
    is_local = marketplace.local_folder() is not None and bool(shutil.which("claude"))
    return is_local or (options.plugin and not marketplace.is_plugin_enabled())


def _describe(app: AppFolder, options: argparse.Namespace, agents: list[str]) -> Iterator[str]:
    verb = "upgrade" if app.is_installed else "install"
    yield f"{verb} the program in {app.path}, and download its libraries with pip"
    if sys.platform == "win32":
        yield f"put {app.bin} on your PATH"
    else:
        yield from shells.describe(app)
    if not menu_entry.is_taken(app):
        yield f"add the launcher's entry {menu_entry.entry_path()}"
    if _copies_plugin(options):
        yield f"have Claude Code run the plugin from {app.plugin}"
    if (options.plugin or marketplace.is_plugin_enabled()) and not options.command_only:
        yield "leave Claude Code to the plugin, and remove any hooks that `chillbi setup` gave it"
    for agent in agents:
        yield f"connect {find_adapter(agent).name}: add Chillbi's server and hooks to its settings"
    if not options.command_only:
        yield "open the pet"


def _finish(app: AppFolder, options: argparse.Namespace) -> int:
    """Make the changes outside the app's folder. One that fails does not stop the others."""
    app.record_environment()
    if sys.platform == "win32":
        from chillbi.installation.windows import add_to_path

        notes = list(add_to_path(app))
    else:
        notes = list(shells.add(app))
    failed = _attempt(lambda: menu_entry.add(app))
    if _copies_plugin(options):
        failed |= _attempt(lambda: _install_plugin(app, options))
    setup.clear_leftovers(dry_run=False)
    for agent in options.finish:
        if _attempt(partial(setup.set_up_one, agent)):
            failed = 1
        else:
            app.record("agents", agent)
    if not options.command_only:
        failed |= _attempt(_remove_double_hooks)
        _open_pet()
    outcome = ", but a step above failed" if failed else ""
    print(f"Chillbi {__version__} is installed{outcome}. `chillbi uninstall` removes it.")
    for note in notes:
        print(note)
    return failed


def _attempt(step: Callable[[], None]) -> int:
    """Run a step, and return its exit status."""
    try:
        step()
    except (Refusal, OSError) as error:
        print_error(f"chillbi: {error}")
        return 1
    return 0


def _install_plugin(app: AppFolder, options: argparse.Namespace) -> None:
    draft = app.path / "draft"
    shutil.rmtree(draft, ignore_errors=True)
    program.copy_source(draft)
    program.replace_folder(draft, app.plugin)
    if (earlier := marketplace.local_folder()) != app.plugin:
        app.record("marketplaces", *filter(None, [earlier]))
        marketplace.point_at(app.plugin)
    if options.plugin or marketplace.is_plugin_enabled():
        marketplace.install_plugin()
    print(f"Done: Claude Code takes the plugin from {app.plugin}")


def _remove_double_hooks() -> None:
    if marketplace.is_plugin_enabled() and find_installer("claude").plan(remove=True):
        setup.set_up_one("claude", remove=True)


def _open_pet() -> None:
    """Open the pet from the new files. An install on a machine with no display still succeeds."""
    home = find_home()
    try:
        # `open_pet_window` replaces an older release by itself, but not another copy of this one.
        if not (older_window_pid(home) or missing_display()):
            end_pet(home)
            files.remove(home / CLOSED_MARK)
        with suppress(Refusal):  # a first start compiles everything, and may take a second wait
            run_tool("open_pet_window")
        if window_pid(home) is None or older_window_pid(home):
            run_tool("open_pet_window")
    except (Refusal, OSError) as error:
        print(f"The pet cannot appear yet. {error}")
    else:
        print("The pet is on your desktop. Right-click it for its menu.")


if __name__ == "__main__":
    raise SystemExit(run_command(main, sys.argv[1:]))
