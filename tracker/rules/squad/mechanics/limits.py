"""The limits on an order. They are checked when it is given, and again as the turn is resolved."""

from collections.abc import Iterator

from tracker.core.state.model import Id
from tracker.core.text.wording import count
from tracker.rules.squad.mechanics import loot, squares
from tracker.rules.squad.model.combatant import MORTALLY, Order, Person
from tracker.rules.squad.model.conditions import GASSED
from tracker.rules.squad.model.gear import Use
from tracker.rules.squad.model.table import Game, range_of

HIDDEN = "hidden"
KITS: dict[str, Use] = {"heal": "medic's kit", "terminal": "technician's kit", "jump": "jump armour"}


def impossible(table: Game, sheet: Person, order: Order) -> str:
    """Why it cannot be done at all, if so."""
    here, there, kind = squares.where(table, sheet), order.square, order.kind
    if reason := table.out(sheet.id):
        return f"{sheet.ref} is out of the fight ({reason})."
    if sheet.arrives is not None:
        return f"{sheet.ref} has not arrived yet."
    if kind == "wait":
        return ""
    if not here:
        return f"{sheet.ref} is not on the board. Drag them onto it first."
    if not table.space.has(there):
        return f"{there} is off the board."
    if here == there and kind in ("move", "jump", "strike", "shoot", "exchange"):
        return f"{there} is {sheet.ref}'s own square."
    if kind in ("move", "jump") and squares.obstacle(table, there):
        return f"An obstacle fills {there}."
    if kind == "move" and not squares.path(table, here, there, jumping=False):
        return f"Obstacles leave no way to {there}."
    if kind == "shoot" and not sheet.carried("ranged weapon"):
        return f"{sheet.ref} has no ranged weapon."
    if kind == "terminal" and there not in table.scene.terminals:
        return f"There is no terminal at {there}."
    if kind in ("strike", "shoot", "exchange") and order.item and not sheet.item(order.item):
        return f"{sheet.ref} has no {order.item}."
    return loot.cannot_take(table, sheet, order) if kind == "pick up" else ""


def faults(table: Game, sheet: Person, order: Order) -> dict[str, str]:
    """The rules that a possible order goes past, each under a key by which the GM can allow it."""
    return dict(_faults(table, sheet, order)) if order.kind != "wait" else {}


def _faults(table: Game, sheet: Person, order: Order) -> Iterator[tuple[str, str]]:
    here, there, kind = squares.where(table, sheet), order.square, order.kind
    if sheet.has(GASSED):
        yield "gas", f"{sheet.ref} loses this order to gas."
    if sheet.wounds >= MORTALLY and kind != "move":
        yield "wounds", f"{sheet.ref} is mortally wounded, and can only move one square."
    if kind in KITS and not sheet.carried(KITS[kind]):
        yield "kit", f"{sheet.ref} has no {KITS[kind]}."
    if kind != "shoot" and squares.walled_off(table, here, there):
        yield "wall", f"A wall stands between {here} and {there}."
    if kind == "jump":
        yield from _jump_faults(table, sheet, here, there)
    elif kind == "shoot":
        yield from _shot_faults(table, sheet, order, here)
    elif squares.steps(here, there) > 1:
        rule = "A move is one square, and not diagonal." if kind == "move" else "Squares must share a side."
        yield "reach", f"{there} is not next to {here}. {rule}"


def _jump_faults(table: Game, sheet: Person, here: Id, there: Id) -> Iterator[tuple[str, str]]:
    armour = sheet.carried("jump armour")
    if not squares.in_line(here, there):
        yield "line", "A jump goes straight along a row or a column."
    if armour and squares.steps(here, there) > range_of(table, armour):
        yield "reach", f"{armour.name} jumps at most {count(range_of(table, armour), 'square')}."
    passed = (squares.obstacle(table, square) for square in squares.path(table, here, there, jumping=True))
    if any(thing and thing.height == "high" for thing in passed):
        yield "high", "A high obstacle cannot be jumped."
    if squares.occupant(table, there):
        yield "occupied", f"A jump cannot be aimed at {there} while someone stands there."


def _shot_faults(table: Game, sheet: Person, order: Order, here: Id) -> Iterator[tuple[str, str]]:
    there, weapon = order.square, sheet.item(order.item)
    far, target = squares.steps(here, there), squares.occupant(table, there)
    if weapon and far > range_of(table, weapon):
        yield "reach", f"{there} is {far} squares away, and {weapon.name} reaches {range_of(table, weapon)}."
    if not squares.sees(table, here, there):
        yield "sight", f"{sheet.ref} cannot see {there}."
    if target and squares.lies_hidden(table, target, here, there):
        yield HIDDEN, f"A low obstacle hides {target.ref}."


def why_void(table: Game, sheet: Person, order: Order) -> str:
    """Why the order fails as the turn is resolved, if it does. A hidden target is checked later."""
    if reason := impossible(table, sheet, order):
        return reason
    broken = faults(table, sheet, order)
    return next((text for key, text in broken.items() if key not in (*order.allowed, HIDDEN)), "")
