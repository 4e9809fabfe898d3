"""Saves hold the keys of dice, questions and switched-off terms, so no key that was released may go."""

import ast
import json
from pathlib import Path

import pytest

import tracker
from tracker.core.engine.rule_tables import shipped_charts

RELEASED = json.loads((Path(__file__).parents[1] / "saves" / "keys.json").read_bytes())
TABLES = json.loads((Path(__file__).parents[1] / "saves" / "tables.json").read_bytes())
WORDING_AT = {
    **dict.fromkeys(("Term", "tick", "Modifier", "die", "harder"), 0),
    **dict.fromkeys(("Roll", "draw", "choose", "agree", "amount", "where", "words", "roll_among"), 1),
    **dict.fromkeys(("Save", "against", "chance", "check_all", "roll_at_a_place", "skill_roll"), 1),
    "check": 2,
}
"""Which argument of each call becomes a key, or a part of one."""


def texts(node, constants):
    """What an expression can say, with {} for each value that is filled in."""
    if isinstance(node, ast.Constant):
        return {node.value}
    if isinstance(node, ast.JoinedStr):
        return {"".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)}
    if isinstance(node, ast.IfExp):
        return texts(node.body, constants) | texts(node.orelse, constants)
    values = constants.get(getattr(node, "id", getattr(node, "attr", None)), [])
    return {text for value in values for text in texts(value, {})}


def keys_in(sources):
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    constants = {}
    for node in nodes:
        if isinstance(node, ast.Assign):
            names, values = (
                getattr(node.targets[0], "elts", node.targets),
                getattr(node.value, "elts", [node.value]),
            )
            for name, value in zip(names, values, strict=False):
                constants.setdefault(getattr(name, "id", ""), []).append(value)
    keys = set()
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        at = WORDING_AT.get(getattr(call.func, "id", getattr(call.func, "attr", None)))
        if at is not None:
            given = [keyword.value for keyword in call.keywords if keyword.arg == "key"]
            if at == 0 and getattr(call.func, "id", "") == "Term":
                given += call.args[2:]
            for node in given or call.args[at : at + 1]:
                keys |= texts(node, constants)
    return keys


def test_a_key_stands_in_for_the_wording():
    sources = [
        'AIM = "Aim"',
        'Term("Aiming", 1, key=AIM)',
        'Roll(who, f"to hit {x}")',
        'table.agree(who, "Duck?", key="Dodge?")',
    ]
    assert keys_in(sources) == {"Aim", "to hit {}", "Dodge?"}


@pytest.mark.parametrize("package", RELEASED)
def test_every_released_key_is_still_used(package):
    root = Path(tracker.__file__).parent
    paths = {*(root / package).rglob("*.py"), *(root / "core").rglob("*.py")}
    gone = set(RELEASED[package]) - keys_in(path.read_bytes() for path in paths)
    assert not gone, "To reword a roll, a question or a term, pass its first wording as `key`."


@pytest.mark.parametrize("rules", TABLES)
def test_a_table_that_was_saved_with_its_released_rows_still_fits(rules):
    """A campaign holds every row of a table that was edited. So a new figure needs a new table."""
    for key, rows in TABLES[rules].items():
        cells = tuple(map(tuple, rows))
        assert shipped_charts(rules)[key].edited(cells).cells == cells
