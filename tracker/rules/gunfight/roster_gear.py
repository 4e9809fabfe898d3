"""Gear as roster columns. A piece named like one in the library starts from that one's figures."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from tracker.core.engine.fields import FieldSpec, fields_of
from tracker.core.engine.library import shipped_templates
from tracker.core.roster.cells import Cells, numbered, part_of
from tracker.core.roster.format import Column
from tracker.rules.gunfight.model.gear import MODES, Ammo, Armour, G, Grenade, Item, Weapon

T = TypeVar("T", bound=str)
_NONE = "none"
_SPELLINGS = {"auto": "full auto", "semi": "single", "ranged": "gun", "head": "helmet", "torso": "body"}


def several(cells: Cells, column: str, words: Sequence[T], spellings: Mapping[str, str]) -> tuple[T, ...]:
    typed = [part.strip() for part in re.split("[;,/]", cells.text(column).casefold())]
    meant = [spellings.get(part, part) for part in typed if part not in ("", _NONE)]
    for part in (part for part in meant if part not in words):
        cells.refuse(column, f"“{part}” is not one of {', '.join(words)}")
    return tuple(word for word in words if word in meant)


def _read(cells: Cells, column: str, spec: FieldSpec, default: Any) -> Any:
    words = [option.value for option in spec.fixed]
    if spec.kind == "dice":
        return cells.dice(column, default)
    if spec.kind == "flag":
        return cells.flag(column, default)
    if spec.kind == "pick":
        known = {typed: word for typed, word in _SPELLINGS.items() if word in words}
        return cells.word(column, {word: word for word in words} | known, default)
    if spec.kind == "picks":
        return several(cells, column, words, _SPELLINGS) if cells.has(column) else default
    if spec.kind == "text":
        text = cells.text(column, default)
        return "" if text.casefold() == _NONE and not spec.default else text
    if spec.optional and not cells.has(column):
        return default
    return cells.whole(column, default, int(spec.lowest or 0), int(spec.highest or 9999))


def _written(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = ", ".join(value) if isinstance(value, tuple) else str(value)
    return "" if value is None else text or _NONE


@dataclass(frozen=True)
class Kit(Generic[G]):
    """The columns for one kind of gear."""

    kind: str
    model: type[G]
    name: Column
    facts: Mapping[str, Column]
    part: tuple[str, str, Column] | None = None
    """Two fields that share a column, as in 13 of 30."""
    unnamed: str = ""
    """What a piece is called when a row gives only its figures."""
    unknown: Mapping[str, Any] = field(default_factory=dict)
    """Where one that is not in the library starts from."""

    @property
    def columns(self) -> tuple[Column, ...]:
        return (self.name, *self.facts.values(), *(self.part[2:] if self.part else ()))

    def read_all(self, cells: Cells) -> Iterator[tuple[int, G]]:
        numbers = (found[1] for column in cells.texts if (found := re.search(r" (\d{1,3})$", column)))
        for index in range(max([1, *map(int, numbers)])):
            if any(cells.has(numbered(column.name, index)) for column in self.columns):
                name = cells.text(numbered(self.name.name, index), self.unnamed or self.kind.capitalize())
                yield index, self.read(cells, index, name)

    def read(self, cells: Cells, index: int, name: str) -> G:
        library = (t for t in shipped_templates("gunfight") if t.kind == self.kind)
        usual = next((t.data for t in library if t.name.casefold() == name.casefold()), self.unknown)
        data = self.model.model_validate({**usual, "name": name}).model_dump()
        for key, column in self.facts.items():
            data[key] = _read(cells, numbered(column.name, index), fields_of(self.model)[key], data[key])
        if self.part:
            now, full, column = self.part
            data[now], data[full] = cells.part(numbered(column.name, index), data[full], 9999)
        return self.model.model_validate(data | ({"area": "helmet"} if self is HELMET else {}))

    def write(self, piece: G, index: int) -> dict[str, str]:
        cells = {self.name.name: piece.name}
        cells |= {column.name: _written(getattr(piece, key)) for key, column in self.facts.items()}
        if self.part:
            now, full, column = self.part
            cells[column.name] = part_of(getattr(piece, now), getattr(piece, full))
        return {numbered(column, index): text for column, text in cells.items()}

    def write_all(self, pieces: Iterable[G]) -> dict[str, str]:
        return {k: text for index, piece in enumerate(pieces) for k, text in self.write(piece, index).items()}


WEAPON = Kit(
    "weapon",
    Weapon,
    Column("Weapon", ("Gun", "Weapon name"), example="Carbine"),
    {
        "ap": Column("AP", ("Armour piercing", "Armor piercing", "Penetration"), "Of its rounds.", "2"),
        "damage": Column("Damage", ("DMG", "Damage dice", "Weapon damage"), example="1d6"),
        "use": Column("Use", ("Weapon type",), "Gun or melee.", "gun"),
        "skill": Column("Skill name", help="The skill that it is used with.", example="Rifles"),
        "accuracy": Column("To Hit", ("Accuracy", "Hit bonus"), "The weapon's own modifier.", "0"),
        "modes": Column("Fires", ("Modes", "Fire modes", "Fire mode"), example="single, burst, full auto"),
        "per_shot": Column("Rounds a shot", ("Rounds per shot",), "Only if more than one."),
        "calibre": Column("Calibre", ("Caliber", "Cal"), example="5.56 mm"),
        "ammo": Column("Loaded with", ("Ammo type",), example="5.56 mm ball"),
    },
    (
        "loaded",
        "capacity",
        Column("Rounds", ("Magazine", "Mag", "Capacity", "Shots"), "30, or 12 of 30.", "30"),
    ),
    "Gun",
    {"skill": "Firearms", "modes": MODES, "calibre": "Standard", "ammo": "Standard rounds"},
)
BODY = Kit(
    "armour",
    Armour,
    Column("Armour", ("Armor", "Body armour", "Body armor"), example="Plate carrier"),
    {
        "ballistics": Column("Ballistics", ("Ballistic", "BAL", "Body Ballistics"), example="6"),
        "area": Column("Worn as", ("Slot",), "Body or helmet.", "body"),
    },
    (
        "durability",
        "full_durability",
        Column("Durability", ("DUR", "Body Durability"), "10, or 7 of 10.", "10"),
    ),
    "Body armour",
)
HELMET = Kit(
    "armour",
    Armour,
    Column("Helmet", ("Head armour", "Head armor")),
    {"ballistics": Column("Helmet Ballistics", ("Head Ballistics",))},
    ("durability", "full_durability", Column("Helmet Durability", ("Head Durability",))),
    "Helmet",
)
AMMO = Kit(
    "ammunition",
    Ammo,
    Column("Ammo", ("Ammunition", "Spare ammo"), "Spare rounds of one type.", "5.56 mm ball"),
    {
        "count": Column("Ammo carried", ("Spare rounds", "Ammo count"), example="60"),
        "calibre": Column("Ammo calibre", ("Ammo caliber",)),
        "ap": Column("Ammo AP"),
        "damage": Column("Ammo damage"),
    },
    unknown={"count": 30},
)
GRENADE = Kit(
    "grenade",
    Grenade,
    Column("Grenade", example="Frag grenade"),
    {
        "count": Column("Grenades", ("Grenades carried",), "How many.", "1"),
        "damage": Column("Grenade damage"),
        "radius": Column("Grenade radius", help="In feet."),
        "fir": Column("Grenade FIR"),
        "gas": Column("Grenade gas"),
        "strength": Column("Grenade gas strength"),
    },
)
ITEM = Kit(
    "item",
    Item,
    Column("Item", example="Medkit"),
    {
        "count": Column("Item carried", ("Item count",), example="1"),
        "heals": Column("Item heals"),
        "ends": Column("Item ends", help="A condition."),
        "kept": Column("Item kept", help="Yes if it is not used up."),
    },
)
KITS: dict[str, Kit[Any]] = {kit.kind: kit for kit in (WEAPON, AMMO, BODY, GRENADE, ITEM)}
