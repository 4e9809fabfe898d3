"""Everyone's numbers as cells under the roster's columns, and typing over them."""

from collections.abc import Mapping, Sequence

from tracker.control.play.controller import Controller
from tracker.control.play.transaction import changing
from tracker.core.actions.combatants import Add, Edit, enlist, usual_side
from tracker.core.combat import gear
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.roster.cells import Cells
from tracker.core.state.model import Id
from tracker.storage import rosters

TICKS = ("Player", "Left to player")


def columns(table: AnyTable, rows: Sequence[Mapping[str, str]], *, every: bool) -> list[str]:
    """The grid's columns: those that a fight changes, the usual ones, then any other that is filled."""
    filled = (name for cells in rows for name, text in cells.items() if text)
    spare = (column.name for column in rosters.all_columns(table)) if every else ()
    last = ("Conditions", "Notes")
    foremost = table.rules.roster.foremost
    # Wounds have their column even while nobody is hurt.
    rest = dict.fromkeys((*foremost[:1], *rosters.usual_columns(table), *TICKS, *filled, *spare))
    names = ("Name", "Side", *(name for name in foremost if name in rest), *rest)
    return [*(name for name in dict.fromkeys(names) if name not in last), *last]


def _type_over(table: AnyTable, who: Id, cells: Mapping[str, str]) -> None:
    combatant = table.get(who)
    old = rosters.write_sheet(table, combatant)
    typed = {column: text for column, text in cells.items() if text != old.get(column, "")}
    # While preparing, the side Crew makes a player's character, as it does in a roster.
    joins = typed.get("Side", "").strip().casefold() in rosters.PLAYERS_SIDES and not table.clock.started
    if joins and gear.is_person(table, combatant):
        typed.setdefault("Player", "yes")
    changes = rosters.changes_from(table, combatant, typed)
    if "kind" in changes:
        kind = table.rules.schema.kind_of(combatant)
        raise Refusal(f"{combatant.name} is a {kind}, and that would make them a {changes['kind']}.")
    if changes:
        Edit(who=who, changes=changes).run(table)


def _newcomer(table: AnyTable, cells: Mapping[str, str]) -> None:
    """Adds a combatant: by name alone, perhaps from the library, or else from the cells as a roster row."""
    name = cells.get("Name", "").strip()
    if not name:
        raise Refusal("Type a name first.")
    if any(text for column, text in cells.items() if column != "Name"):
        row = {**cells, "Side": cells.get("Side") or usual_side(table, False)}
        enlist(table, rosters.read_sheet(table, Cells(0, row, where=name)))
    else:
        Add(name=name).run(table)


def enter(controller: Controller, rows: Sequence[tuple[Id | None, Mapping[str, str]]]) -> None:
    """Applies typed cells as one undo step. A row with no id adds a combatant."""
    first = rows[0][0]
    label = (
        f"editing {controller.table.get(first).name}" if first and len(rows) == 1 else "typing in the grid"
    )
    with changing(controller, label) as table:
        for who, cells in rows:
            if who:
                _type_over(table, who, cells)
            else:
                _newcomer(table, cells)
