"""Characters and gear as roster rows. The library fills in what a row leaves out of an item."""

from collections.abc import Mapping
from typing import Any, get_args

from tracker.core.engine.library import shipped_templates
from tracker.core.map.grid import square_name, square_of
from tracker.core.roster.cells import Cells, numbered
from tracker.core.roster.format import Column, RosterFormat, Track
from tracker.core.state.campaign import Template
from tracker.core.state.model import Id, Point
from tracker.rules.squad import squares
from tracker.rules.squad.game import Game, range_of
from tracker.rules.squad.gear import MOST, WEIGHTS, Item, Use
from tracker.rules.squad.person import DEAD, MOST_SLOTS, Person

_MOST_ITEMS = 30
_MELEE = "melee"
_WEAPON = {"name": "Weapon", "range": "Range", "weight": "Weight", "wounds": "Damage", "pierce": "Pierce"}
_GEAR = {
    "name": "Gear",
    "use": "Gear kind",
    "weight": "Gear weight",
    "range": "Jump",
    "against_blows": "Against blows",
    "against_shots": "Against shots",
}
_BOUNDS = {"range": (1, 99), "wounds": (1, DEAD)}
_WORDS: dict[str, tuple[str, ...]] = {"weight": WEIGHTS, "use": get_args(Use)}
_UNKNOWN_WEAPON = {"use": "ranged weapon", "weight": "medium"}


def _slots(weight: str) -> str:
    return f"{weight.capitalize()} slots"


def _read_item(
    cells: Cells, name: str, columns: Mapping[str, str], index: int = 0, library: tuple[Template, ...] = ()
) -> Item:
    known = (t for t in (*library, *shipped_templates("squad")) if t.kind == "item")
    unknown: Mapping[str, Any] = _UNKNOWN_WEAPON if columns is _WEAPON else {}
    data = {**next((t.data for t in known if t.name.casefold() == name.casefold()), unknown), "name": name}
    for field, title in columns.items():
        column = numbered(title, index)
        if field == "name" or not cells.has(column):
            continue
        if field in _WORDS:
            data[field] = cells.word(column, {word: word for word in _WORDS[field]}, "")
        elif title == "Range" and cells.text(column).casefold() in (_MELEE, "0"):
            data |= {"use": "melee weapon", "range": None}
        else:
            data[field] = cells.whole(column, 0, *_BOUNDS.get(field, (0, MOST)))
            data |= {"use": "ranged weapon"} if title == "Range" else {}
    return Item.model_validate(data)


def _write_item(item: Item) -> dict[str, str]:
    columns = _WEAPON if item.is_weapon else _GEAR
    cells = {
        title: "" if (value := getattr(item, field)) is None else str(value)
        for field, title in columns.items()
    }
    return cells | ({"Range": _MELEE} if item.use == "melee weapon" else {})


def _read_square(table: Game, cells: Cells) -> Point | None:
    if not cells.has("Square"):
        return None
    square = square_of(cells.text("Square"))
    if square is None or not table.space.has(square_name(square)):
        cells.refuse("Square", f"“{cells.text('Square')}” is not a square of the board, such as B2")
    return table.space.centre(square_name(square))


class SquadRoster(RosterFormat[Person]):
    columns = (
        Column("Strength", ("STR", "Siła"), example="3"),
        Column("Dexterity", ("DEX", "Zręczność"), example="3"),
        Column("Intelligence", ("INT", "Inteligencja"), example="3"),
        Column("Weapon", ("Weapon name", "Gun"), "One from the library brings its figures.", "Rifle", True),
        Column("Range", (), "In squares, or melee.", "5", True),
        Column("Weight", ("Class",), "light, medium or heavy", repeats=True),
        Column("Damage", ("DMG",), "Wounds a hit.", repeats=True),
        Column("Pierce", ("AP",), repeats=True),
        Column(
            "Gear", ("Item", "Kit"), "Armour or a kit. One from the library brings its figures.", repeats=True
        ),
        *(Column(title, repeats=True) for field, title in _GEAR.items() if field != "name"),
        Column("Square", ("Position", "Coordinates"), "Where they stand.", "B2"),
        Column("Wounds", ("Wound level",), "0 to 4.", "0"),
        *(Column(_slots(weight)) for weight in WEIGHTS),
        Column("Sealed", ("Mask",)),
    )
    always = ("Weapon", "Range", "Square")
    pieces = ("Weapon", "Gear")
    unprinted = ("Wounds", "Square")
    sheet_only = ("Weight", "Gear weight", "Gear kind")
    foremost = ("Wounds", "Gear", "Against blows", "Against shots")

    def read(self, table: Game, cells: Cells, key: Id, name: str) -> Person:
        items = [
            _read_item(cells, cells.text(column), columns, index, table.campaign.library)
            for columns in (_WEAPON, _GEAR)
            for index in range(_MOST_ITEMS)
            if cells.has(column := numbered(columns["name"], index))
        ]
        if cells.has("Range") and not cells.has("Weapon"):
            items.insert(0, _read_item(cells, cells.text("Weapon", "Weapon"), _WEAPON))
        sheet = Person(
            id=key,
            name=name,
            strength=cells.whole("Strength", 3, 1, MOST),
            dexterity=cells.whole("Dexterity", 3, 1, MOST),
            intelligence=cells.whole("Intelligence", 3, 1, MOST),
            wounds=cells.whole("Wounds", highest=DEAD),
            at=_read_square(table, cells),
            sealed=cells.flag("Sealed"),
            items=tuple(items),
        )
        given = (weight for weight in WEIGHTS if cells.has(_slots(weight)))
        return sheet.but(**{f"{w}_slots": cells.whole(_slots(w), highest=MOST_SLOTS) for w in given})

    def write(self, table: Game, combatant: Person) -> dict[str, str]:
        sheet = combatant
        cells = {
            "Strength": str(sheet.strength),
            "Dexterity": str(sheet.dexterity),
            "Intelligence": str(sheet.intelligence),
        }
        for armed in (True, False):
            for index, item in enumerate(item for item in sheet.items if item.is_weapon == armed):
                spelt_out = item.but(range=range_of(table, item)) if item.use == "ranged weapon" else item
                cells |= {
                    numbered(title, index): text for title, text in _write_item(spelt_out).items() if text
                }
        cells |= {"Square": squares.where(table, sheet), "Wounds": str(sheet.wounds)}
        cells |= {_slots(weight): str(n) for weight, n in sheet.slots.items() if n != 1}
        return cells | ({"Sealed": "yes"} if sheet.sealed else {})

    def tracks(self, table: Game, combatant: Person) -> list[Track]:
        return [Track("Wounds", DEAD, combatant.wounds)]

    def read_gear(self, cells: Cells, kind: str, name: str) -> Template:
        armed = any(cells.has(title) for title in _WEAPON.values()) and not cells.has("Gear kind")
        item = _read_item(cells, name, _WEAPON if armed else _GEAR)
        return Template(kind=kind, name=name, data=item.model_dump(mode="json", exclude={"name"}))

    def write_gear(self, template: Template) -> dict[str, str]:
        cells = _write_item(Item.model_validate({**template.data, "name": template.name}))
        return {title: text for title, text in cells.items() if text and title not in ("Weapon", "Gear")}
