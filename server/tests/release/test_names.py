"""No class name means two things."""

import ast
from collections import defaultdict

from chillbi.resources import PACKAGE


def test_no_two_modules_define_a_public_class_of_the_same_name():
    modules = defaultdict(set)
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                modules[node.name].add(path.relative_to(PACKAGE).as_posix())
    assert modules["Refusal"] == {"errors.py"}
    assert {name: paths for name, paths in modules.items() if len(paths) > 1} == {}
