import ast
from pathlib import Path

import tracker

MOST_LATE_IMPORTS = 30


def late_imports(source):
    """The lines at which a function imports one of our own modules."""
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    lines = set()
    for node in (inner for function in functions for inner in ast.walk(function)):
        if isinstance(node, ast.ImportFrom) and (node.level or node.module.startswith("tracker")):
            lines.add(node.lineno)
        if isinstance(node, ast.Import) and any(alias.name.startswith("tracker") for alias in node.names):
            lines.add(node.lineno)
    return sorted(lines)


def test_only_our_own_imports_inside_functions_count():
    source = "import tracker\ndef f():\n import json\n import tracker.cli\n from tracker import ui\n"
    assert late_imports(source) == [4, 5]


def test_few_of_our_own_modules_are_imported_inside_functions():
    paths = Path(tracker.__file__).parent.rglob("*.py")
    late = [f"{path}:{line}" for path in paths for line in late_imports(path.read_bytes())]
    assert len(late) <= MOST_LATE_IMPORTS, "\n".join(late)
