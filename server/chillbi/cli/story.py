"""`chillbi story audit DIR`."""

import os
from pathlib import Path

from chillbi.console.arguments import new_parser
from chillbi.console.printing import print_json, print_line, printable_refusals
from chillbi.errors import Refusal
from chillbi.story.audit import audit
from chillbi.story.library import Library, is_project
from chillbi.story.project import VARIANTS, Project
from chillbi.system.home import find_home


@printable_refusals()
def main(argv: list[str]) -> int:
    parser = new_parser("story", epilog="The exit status is 1 if the audit finds an error.")
    parser.add_argument("action", choices=["audit"])
    parser.add_argument("folder", metavar="DIR", help="a project's folder, or its name")
    parser.add_argument("--variant", choices=VARIANTS, help="only this one (default: all)")
    parser.add_argument("--json", action="store_true", help="print the result's object")
    options = parser.parse_args(argv)
    library = Library(find_home())
    project = _project(library, options.folder)
    result = audit(project, library.spec, options.variant)
    if options.json:
        print_json(result)
    else:
        for finding in (*result["errors"], *result["warnings"]):
            print_line("{file}:{line}: {severity}: {message} [{rule}]".format_map(finding))
        counts = f"errors: {len(result['errors'])}, warnings: {len(result['warnings'])}"
        print_line(f"{project.name} {'passed' if result['passed'] else 'failed'} ({counts})")
    return int(not result["passed"])


def _project(library: Library, given: str) -> Project:
    folder = Path(os.path.abspath(given))
    if folder.name == "build" and folder.is_dir():
        folder = folder.parent
    if is_project(folder):
        return Project(folder)
    if given in library.names():
        return library.find(given)
    lack = "it has no story.md, build/ or start-sets/" if folder.is_dir() else "it is no folder"
    raise Refusal(f"{folder} is not a story project: {lack}.")
