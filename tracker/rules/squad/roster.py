"""Characters and gear as roster rows. The library fills in what a row leaves out of an item."""

from tracker.core.map.grid import square_name, square_of
from tracker.core.roster.cells import Cells, filled
from tracker.core.roster.format import PrintedTrack, RosterFormat
from tracker.core.roster.gear_columns import (
    Column,
    Figure,
    Figures,
    GearColumns,
    Values,
    as_template,
    from_template,
    rare_figures,
)
from tracker.core.state.library import Template
from tracker.core.state.model import Id, Point
from tracker.core.text.wording import count
from tracker.rules.squad.mechanics import squares
from tracker.rules.squad.model.combatant import DEAD, Person
from tracker.rules.squad.model.gear import WEIGHTS, Item
from tracker.rules.squad.model.table import Game, range_of


def _read_range(cells: Cells, column: str, values: Values) -> Values:
    if cells.text(column).casefold() in ("melee", "0"):
        return {"use": "melee weapon", "range": None}
    return {"use": "ranged weapon", "range": cells.whole(column, 0, 1, 99)}


def _write_range(weapon: Item) -> str:
    return "melee" if weapon.use == "melee weapon" else str(weapon.range or "")


_STATS = Figures(
    Person,
    Figure("strength", "Strength", ("STR", "Siła"), example="3"),
    Figure("dexterity", "Dexterity", ("DEX", "Zręczność"), example="3"),
    Figure("intelligence", "Intelligence", ("INT", "Inteligencja"), example="3"),
)
_WEAPON = GearColumns(
    "item",
    Item,
    Column("Weapon", ("Weapon name", "Gun"), "One from the library brings its figures.", "Rifle"),
    Figure(
        "range", "Range", (), "In squares, or melee.", "5", quiet=True, read=_read_range, write=_write_range
    ),
    Figure("weight", "Weight", ("Class",), "light, medium or heavy", quiet=True),
    Figure("wounds", "Damage", ("DMG",), "Wounds a hit.", quiet=True),
    Figure("pierce", "Pierce", ("AP",), quiet=True),
    implied_by=(),
    unlisted={"use": "ranged weapon", "weight": "medium"},
)
_GEAR = GearColumns(
    "item",
    Item,
    Column("Gear", ("Item", "Kit"), "Armour or a kit. One from the library brings its figures."),
    Figure("use", "Gear kind", quiet=True),
    Figure("weight", "Gear weight", quiet=True),
    Figure("range", "Jump", quiet=True),
    Figure("against_blows", "Against blows", quiet=True),
    Figure("against_shots", "Against shots", quiet=True),
    implied_by=(),
)
_OTHERS = Figures(
    Person,
    Figure("wounds", "Wounds", ("Wound level",), "0 to 4.", "0"),
    *rare_figures({f"{weight}_slots": f"{weight.capitalize()} slots" for weight in WEIGHTS}),
    Figure("sealed", "Sealed", ("Mask",), rare=True),
)


def _read_square(table: Game, cells: Cells) -> Point | None:
    if not cells.has("Square"):
        return None
    square = square_of(cells.text("Square"))
    if square is None or not table.space.has(square_name(square)):
        cells.refuse("Square", f"“{cells.text('Square')}” is not a square of the board, such as B2")
    return table.space.centre(square_name(square))


class SquadRoster(RosterFormat[Person]):
    columns = (
        *_STATS.columns,
        *_WEAPON.columns,
        *_GEAR.columns,
        Column("Square", ("Position", "Coordinates"), "Where they stand.", "B2"),
        *_OTHERS.columns,
    )
    stats = tuple(column.name for column in _STATS.columns)
    always = ("Weapon", "Range", "Square")
    pieces = ("Weapon", "Gear")
    piercing = {"Pierce": "1"}
    unprinted = ("Wounds", "Square")
    sheet_only = ("Weight", "Gear weight", "Gear kind")
    foremost = ("Wounds", "Gear", "Against blows", "Against shots")

    def read(self, table: Game, cells: Cells, key: Id, name: str) -> Person:
        items = [item for columns in (_WEAPON, _GEAR) for item in columns.read_all(cells)]
        if cells.has("Range") and not cells.has("Weapon"):
            items.insert(0, _WEAPON.read(cells, cells.text("Weapon", "Weapon")))
        figures = _STATS.read(cells) | _OTHERS.read(cells)
        return Person(id=key, name=name, at=_read_square(table, cells), items=tuple(items), **figures)

    def write(self, table: Game, sheet: Person) -> dict[str, str]:
        weapons = [
            item.but(range=range_of(table, item)) if item.use == "ranged weapon" else item
            for item in sheet.items
            if item.is_weapon
        ]
        gear = _WEAPON.write_all(weapons) | _GEAR.write_all(i for i in sheet.items if not i.is_weapon)
        return (
            _STATS.write(sheet)
            | filled(gear)
            | {"Square": squares.where(table, sheet)}
            | _OTHERS.write(sheet)
        )

    def tracks(self, table: Game, combatant: Person) -> list[PrintedTrack]:
        return [PrintedTrack("Wounds", DEAD, combatant.wounds)]

    def columns_for(self, kind: str, name: str, stock: Template | None) -> GearColumns[Item]:
        armed = from_template(Item, stock).is_weapon if stock else kind == "weapon"
        return _WEAPON if armed else _GEAR

    def describe(self, piece: Item) -> str:
        parts = [f"{piece.weight} {piece.use}" if piece.use != "other" else piece.weight]
        if piece.is_weapon:
            parts += [count(piece.wounds, "wound"), f"pierces {piece.pierce}" if piece.pierce else ""]
        parts += [count(piece.range, "square") if piece.range else ""]
        guards = {"blows": piece.against_blows, "shots": piece.against_shots}
        return ", ".join(
            filter(None, [*parts, *(f"+{by} against {what}" for what, by in guards.items() if by)])
        )

    def read_gear(self, cells: Cells, kind: str, name: str) -> Template:
        armed = any(cells.has(column.name) for column in _WEAPON.columns) and not cells.has("Gear kind")
        columns = _WEAPON if armed else _GEAR
        return as_template(kind, columns.read(cells, name))

    def write_gear(self, template: Template) -> dict[str, str]:
        item = from_template(Item, template)
        return filled((_WEAPON if item.is_weapon else _GEAR).figures.write(item))
