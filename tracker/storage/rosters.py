"""A sheet as a roster row and back: the columns that all rule sets share, joined to each one's own."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from tracker.core.actions.combatants import usual_side
from tracker.core.combat import conditions, gear
from tracker.core.engine import library
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal, explain
from tracker.core.roster.cells import FLAGS, Cells, joined, yes_if
from tracker.core.roster.format import RosterFormat
from tracker.core.roster.gear_columns import Column
from tracker.core.state.combatant import Combatant
from tracker.core.state.condition import Condition
from tracker.core.state.gear import KIT, Item, restocked
from tracker.core.state.library import Template
from tracker.core.text.names import stem

FIRST_COLUMNS = (
    Column("Name", ("Character", "Character name", "Handle", "Combatant", "NPC", "Item"), example="Ada"),
    Column(
        "Side", ("Team", "Faction", "Allegiance"), "Crew or Party makes them a player's character.", "Crew"
    ),
)
LAST_COLUMNS = (
    Column("Player", ("PC", "Player name", "Played by"), "yes, no, or the player's name"),
    Column("Group", help="Those in one group share an initiative."),
    Column("Hidden", help="yes keeps them off the players' screen."),
    Column("Conditions", ("Condition",), "A list, such as Prone, Stunned."),
    Column("Notes", ("Note", "Comment", "Comments", "Description")),
)
RARE_COLUMNS = (
    Column("Left to player", help="yes if the player keeps the sheet"),
    Column("Whose dice", help="real or app"),
    Column("Out of the fight", help="Why, such as Fled."),
    Column("Arrives in round"),
    Column("Kit", help="Things with no rules of their own: Rope; Flare x3"),
    Column("Money", ("Cash", "Credits")),
)
PLAYERS_SIDES = ("crew", "party", "players", "player", "pc", "pcs", "heroes")
NOT_PLAYERS = ("gm", "dm", "npc", "referee", "game master", "gamemaster")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")
_CONDITION = re.compile(r"(.+?)(?: x(\d{1,4}))?(?: \(((?:[^(),]+ [+-]\d{1,4}(?:, )?)*)\))?", re.DOTALL)
_LONGEST_CONDITION = 400
_COUNTED = re.compile(r"(.+?) ?[ (][x×] ?([1-9]\d{0,5})\)?")
_PACKED = " (packed)"
_AMOUNT = re.compile(r"[^\d\s-]{0,3} ?(\d{1,3}(?:[ ,.'’]\d{3}){1,2}|\d{1,9})(?:[.,]00?)? ?\D{0,12}", re.ASCII)


def all_columns(table: AnyTable) -> list[Column]:
    return [*FIRST_COLUMNS, *table.rules.roster.columns, *LAST_COLUMNS, *RARE_COLUMNS]


def _usual_modifiers(table: AnyTable, name: str, level: int) -> dict[str, int]:
    kind = conditions.kind_of(table, name)
    return {key: n * (level if kind.stacks else 1) for key, n in kind.modifiers.items()} if kind else {}


def _read_condition(table: AnyTable, text: str) -> Condition:
    found = _CONDITION.fullmatch(text) if len(text) <= _LONGEST_CONDITION else None
    name, level, own = (found[1], int(found[2] or 1), found[3]) if found else (text, 1, None)
    pairs = re.findall(r"(?:^|, )(.+?) ([+-]\d+)", own or "")
    modifiers = _usual_modifiers(table, name, level) if own is None else {key: int(n) for key, n in pairs}
    kind = conditions.kind_of(table, name)
    if kind is None:
        return Condition(name=name, level=level, modifiers=modifiers)
    return Condition(name=kind.name, modifiers=modifiers).but(**{kind.counts: level})


def _write_condition(table: AnyTable, condition: Condition) -> str:
    # A condition's `tick` is left out, because it means nothing away from this encounter's clock.
    counts = [n for n in (condition.level, condition.turns_left) if n != 1]
    text = f"{condition.name} x{counts[0]}" if counts else condition.name
    if condition.modifiers == _usual_modifiers(table, condition.name, condition.level):
        return text
    return f"{text} ({', '.join(f'{key} {n:+}' for key, n in condition.modifiers.items())})"


def _read_kit(table: AnyTable, cells: Cells) -> tuple[Item, ...]:
    """Packed gear takes its figures from the library, or else becomes plain kit."""
    kit: tuple[Item, ...] = ()
    for text in cells.names("Kit"):
        found = _COUNTED.fullmatch(text.removesuffix(_PACKED)[:_LONGEST_CONDITION])
        name, count = (found[1], int(found[2])) if found else (text.removesuffix(_PACKED), 1)
        item = (gear.from_library(table, name) if text.endswith(_PACKED) else None) or Item(name=name[:120])
        kit = restocked(kit, item, count)
    return kit


def _write_item(item: Item) -> str:
    count = f" x{item.count}" if item.count > 1 or _COUNTED.fullmatch(item.name) else ""
    return item.name.replace(";", ",") + count + ("" if item.kind == KIT else _PACKED)


def _read_money(cells: Cells) -> int:
    """Parse the Money cell. Anything but an amount is left unread, so the import lists it and goes on."""
    found = _AMOUNT.fullmatch(cells.texts.get("Money", "").strip()) if cells.has("Money") else None
    if found is None:
        return 0
    cells.text("Money")
    return int(re.sub(r"\D", "", found[1]))


def _invalid_row(cells: Cells, error: ValidationError) -> Refusal:
    return Refusal(f"{cells.where or f'Row {cells.row}'}: {explain(error)}")


def read_sheet(table: AnyTable, cells: Cells) -> dict[str, Any]:
    """Read a row of cells as a sheet. Every importer goes through this."""
    cells.library = cells.library or library.shelves(table)
    return cells.checked(lambda: _read_sheet(table, cells))


def read_gear(table: AnyTable, cells: Cells, kind: str) -> Template:
    """Read a row of cells as a piece of gear. Every importer goes through this."""
    cells.library = cells.library or library.shelves(table)
    if not cells.has("Name"):
        cells.refuse("Name", "a name is needed")
    roster: RosterFormat[Any] = table.rules.roster
    try:
        return cells.checked(lambda: roster.read_gear(cells, kind, cells.text("Name")))
    except ValidationError as error:
        raise _invalid_row(cells, error) from error


def _read_sheet(table: AnyTable, cells: Cells) -> dict[str, Any]:
    if not cells.has("Name"):
        cells.refuse("Name", "a name is needed")
    whose = cells.text("Player").casefold()
    crew = cells.text("Side").casefold() in PLAYERS_SIDES
    player = FLAGS.get(whose, whose not in NOT_PLAYERS) if whose else crew
    side = cells.text("Side") or cells.text("Side", usual_side(table, True) if player else "Opponents")
    names = cells.names("Conditions")
    try:
        combatant = table.rules.roster.read(table, cells, "", cells.text("Name"))
        given = [_read_condition(table, name) for name in names]
        implied = [c for c in combatant.conditions if all(c.name != other.name for other in given)]
        combatant = combatant.but(
            side=side,
            player=player,
            group=cells.text("Group"),
            hidden=cells.flag("Hidden"),
            conditions=[*given, *implied],
            notes=cells.text("Notes"),
            left_to_player=cells.flag("Left to player"),
            dice=cells.word("Whose dice", {"real": "real", "app": "app"}, "") or None,
            out=cells.text("Out of the fight") or combatant.out,
            arrives=cells.whole("Arrives in round", highest=999) or None,
            kit=_read_kit(table, cells),
            money=_read_money(cells),
        )
    except ValidationError as error:
        raise _invalid_row(cells, error) from error
    sheet: dict[str, Any] = combatant.model_dump(mode="json")
    return sheet


def write_sheet(table: AnyTable, combatant: Combatant) -> dict[str, str]:
    rare = {
        "Left to player": yes_if(combatant.left_to_player),
        "Whose dice": combatant.dice or "",
        "Out of the fight": combatant.out,
        "Arrives in round": str(combatant.arrives or ""),
        "Kit": joined(map(_write_item, combatant.kit)),
        "Money": str(combatant.money or ""),
    }
    return {
        "Name": combatant.name,
        "Side": combatant.side,
        **table.rules.roster.write(table, combatant),
        "Player": "yes" if combatant.player else "no",
        "Group": combatant.group,
        "Hidden": yes_if(combatant.hidden),
        "Conditions": joined(_write_condition(table, each) for each in combatant.conditions),
        "Notes": combatant.notes,
        **{name: text for name, text in rare.items() if text},
    }


def _merged(now: Any, before: Any, after: Any) -> Any:
    """`now`, changed only where `after` differs from `before`."""
    if before == after:
        return now
    if all(isinstance(each, dict) for each in (now, before, after)):
        keys = (key for key in now | after if key in after or key not in before)
        return {k: _merged(now[k], before.get(k), after.get(k)) if k in now else after[k] for k in keys}
    if all(isinstance(each, list) for each in (now, before, after)) and len(now) == len(before):
        return [*map(_merged, now, before, after), *after[len(now) :]]
    return after


def _figures_of_swapped_gear(table: AnyTable, old: Mapping[str, str], typed: Mapping[str, str]) -> set[str]:
    """The columns made stale by typing a library name over a piece, which brings its own figures."""
    roster, stock, columns = table.rules.roster, {name for _, name in library.shelves(table)}, set[str]()
    for column, name in typed.items():
        if name.strip().casefold() not in stock - {old.get(column, "").casefold()}:
            continue
        title = stem(column)
        columns |= {figure + column.removeprefix(title) for figure in roster.figures_of(title)}
    return columns


def changes_from(table: AnyTable, combatant: Combatant, typed: Mapping[str, str]) -> dict[str, Any]:
    """The fields that new text in some cells changes. What a roster has no column for is kept."""
    old = dict.fromkeys(table.rules.roster.always, "") | write_sheet(table, combatant)
    now, new = combatant.model_dump(mode="json"), old | dict(typed)
    swapped = _figures_of_swapped_gear(table, old, typed)
    for column in swapped - typed.keys():
        new[column] = ""
        # Their level with the old weapon is no level with the new one, and stays theirs.
        if stem(column) == "Skill":
            old[column] = ""
    before, after = (read_sheet(table, Cells(0, row, where=combatant.name)) for row in (old, new))
    merged = _merged(now, before, after)
    return {name: value for name, value in merged.items() if value != now.get(name)}


def _guarded(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the text as a formula."""
    risky = text.startswith(_FORMULA_STARTS) or text.lstrip().startswith(_FORMULA_STARTS)
    return f"'{text}" if risky and not re.fullmatch(r"[+-]\d+", text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and text[1:].lstrip(" ").startswith(_FORMULA_STARTS) else text


def as_csv(rows: Sequence[Mapping[str, str]], first: Sequence[str], last: Sequence[str] = ()) -> str:
    used = dict.fromkeys(name for row in rows for name in row)
    header = [*first, *(name for name in used if name not in (*first, *last)), *last]
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [header, *([_guarded(r.get(n, "")) for n in header] for r in rows)]
    )
    return out.getvalue()


def roster_csv(table: AnyTable) -> str:
    rows = [write_sheet(table, combatant) for combatant in table.everyone()]
    unfilled = [name for name in table.rules.roster.always if not any(name in row for row in rows)]
    return as_csv(rows, [c.name for c in FIRST_COLUMNS], [*unfilled, *(c.name for c in LAST_COLUMNS)])


def usual_columns(table: AnyTable) -> dict[str, str]:
    """The columns worth filling in for most people, each with an example."""
    examples = {column.name: column.example for column in all_columns(table) if column.example}
    return examples | {name: "" for name in table.rules.roster.always if name not in examples}


def template_csv(table: AnyTable) -> str:
    return as_csv([usual_columns(table)], [], ["Notes"])
