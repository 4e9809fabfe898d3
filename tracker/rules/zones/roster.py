"""People, creatures and vehicles as roster rows."""

import re
from typing import Any, get_args

from tracker.core.roster.cells import Cells, filled, joined, listing, numbered, part_of
from tracker.core.roster.format import PrintedTrack, RosterFormat
from tracker.core.roster.gear_columns import (
    Column,
    Figure,
    Figures,
    GearColumns,
    Values,
    as_template,
    indexes,
)
from tracker.core.state.library import Template
from tracker.core.state.model import Id
from tracker.rules.zones.model.combatant import (
    ATTRIBUTES,
    CONSUMABLES,
    MOST_HEALTH,
    MOST_LEVEL,
    MOST_STRESS,
    SKILLS,
    USUAL_ATTRIBUTE,
    Creature,
    Fighter,
    Person,
    Vehicle,
)
from tracker.rules.zones.model.gear import (
    BANDS,
    DISPOSABLE,
    PAYLOADS,
    SINGLE_SHOT,
    UNLIMITED,
    Armour,
    Signature,
    Use,
    Weapon,
    read_capacity,
)
from tracker.rules.zones.model.table import Game

_ALIASES = {
    "Strength": ("STR",),
    "Agility": ("AGL", "AGI"),
    "Wits": ("WIT",),
    "Empathy": ("EMP",),
    "Close Combat": ("Close", "Melee", "CC"),
    "Ranged Combat": ("Ranged", "Shooting", "RC"),
    "Heavy Machinery": ("Machinery",),
    "Medical Aid": ("Medical", "Medicine", "First aid"),
}
_EXAMPLES = {"Stamina": "1", "Ranged Combat": "1"}
_BANDS: dict[str, str] = {band: band for band in BANDS} | {"engaged": "adjacent"}
_BANDS |= {str(number): band for number, band in enumerate(BANDS, 1)}
_USES: dict[str, str] = {use: use for use in get_args(Use)} | {"close": "melee", "grenade": "thrown"}
_KINDS = dict.fromkeys(("person", "human", "character", "pc", "npc"), "person")
_KINDS |= dict.fromkeys(("android", "synthetic"), "android") | dict.fromkeys(
    ("creature", "alien"), "creature"
)
_KINDS["vehicle"] = "vehicle"
_GASES = {gas: gas for gas, _ in PAYLOADS}
_PIERCING = ("Armour piercing", "Armor piercing", "Armour penetration", "Armor penetration")


def _read_ammunition(cells: Cells, column: str, values: Values) -> Values:
    """3, N/A, S or D; part used, "1 of 3" or "0 of S"."""
    text = str(cells.whole(column)) if cells.numeric(column) else cells.text(column, "N/A")
    found = re.fullmatch(r"(\d{1,3})\s+of\s+(.+)", text, re.I | re.ASCII)
    try:
        full = Weapon(name="Weapon", ammo=read_capacity(found[2] if found else text))
    except ValueError as fault:
        cells.refuse(column, str(fault))
    if found and int(found[1]) > full.capacity:
        cells.refuse(column, f"“{text}” is more than full")
    return {"ammo": full.ammo, "spent": full.capacity - int(found[1]) if found else 0}


def _write_ammunition(weapon: Weapon) -> str:
    return f"{weapon.loaded} of {weapon.ammo}" if weapon.loaded < weapon.capacity else weapon.ammo


def _read_range(cells: Cells, column: str, values: Values) -> Values:
    usual = {"melee": "adjacent", "thrown": "medium"}.get(values["use"], "long")
    return {"furthest": cells.word(column, _BANDS, usual)}


_WEAPON = GearColumns(
    "weapon",
    Weapon,
    Column("Weapon", ("Gun", "Weapon name"), example="Carbine"),
    Figure("damage", "Damage", ("Dmg", "Dam"), example="2"),
    Figure("ap", "AP", _PIERCING, example="1"),
    Figure("stun", "Stun", rare=True),
    Figure("blast", "Blast", ("BR", "Blast rating"), rare=True),
    Figure("fire", "FIR", ("Fire", "Fire intensity"), rare=True),
    Figure(
        "ammo",
        "Ammo dice",
        ("Ammo", "Ammunition", "Ammunition dice", "Capacity"),
        "Or N/A, S or D.",
        "3",
        read=_read_ammunition,
        write=_write_ammunition,
    ),
    Figure("use", "Use", ("Weapon type",), "Ranged, melee or thrown.", words=_USES),
    Figure("bonus", "Bonus", ("Bonus dice", "Modifier"), rare=True),
    Figure("nearest", "Min range", ("Minimum range",), words=_BANDS, rare=True),
    Figure(
        "furthest",
        "Range",
        ("Max range", "Maximum range"),
        "Adjacent, short, medium, long or extreme.",
        read=_read_range,
    ),
    Figure("payload", "Gas", words=_GASES, rare=True),
    Figure("full_auto", "Full auto", ("Auto", "Fullauto"), rare=True),
    Figure("mounted", "Mounted", rare=True),
    Figure("count", "Carried", help="Of a grenade.", rare=True, quiet=True),
    implied_by=("Damage",),
    fills_gaps=False,
)
_ARMOUR = GearColumns(
    "armour",
    Armour,
    Column("Armour", ("Armor",), "Its name, or its AR."),
    Figure("ar", "AR", ("Armour rating", "Armor rating"), example="2"),
    Figure("sealed", "Sealed armour", rare=True),
    fills_gaps=False,
)
_ATTACK = GearColumns(
    "attack",
    Signature,
    Column("Attack", help="With Attack 2 to Attack 6, a creature's D6 table."),
    Figure("dice", "Attack dice"),
    Figure("damage", "Attack damage"),
    Figure("ap", "Attack AP"),
    Figure("stun", "Attack stun"),
    Figure("reach", "Attack reach", words=_BANDS),
    Figure("panic", "Attack panic", rare=True),
    Figure("note", "Attack note", rare=True),
    implied_by=(),
)
_PERSON = Figures(
    Person,
    Figure("fixed_resolve", "Resolve", help="Blank for (Wits + Empathy) ÷ 2."),
    Figure("mask", "Sealed", rare=True),
    Figure("supply", "Supply", ("Supply dice", "Supplies"), "The supply dice carried."),
    Figure("pack", "Pack", ("Pack dice", "Backpack")),
)
_CREATURE = Figures(
    Creature,
    Figure("fire_ar", "AR against fire", ("Fire AR", "AR vs fire", "Armour vs fire", "Armor vs fire")),
    Figure("acid", "Acid splash", ("Acid",)),
    Figure("mobility", "Mobility"),
    Figure("observation", "Observation"),
    Figure("horrifying", "Horrifying"),
    Figure("sealed", "Sealed", rare=True),
)
_VEHICLE = Figures(
    Vehicle,
    Figure("handling", "Handling", ("Manoeuvrability", "Maneuverability"), "A vehicle's dice on Piloting."),
    Figure("seats", "Seats"),
    Figure("closed", "Closed hull", ("Closed",)),
    Figure("crew_dice", "Crew dice", rare=True, quiet=True),
    Figure("speed", "Speed"),
    Figure("size", "Size", rare=True),
)
_BODY: Figures[Any] = Figures(
    Person, Figure("speed", "Speed", rare=True, quiet=True), Figure("size", "Size", rare=True)
)


def _read_armour(cells: Cells) -> list[dict[str, Any]]:
    """A number under Armour is its AR."""
    pieces = []
    for index in indexes(cells):
        name, rating = numbered("Armour", index), numbered("AR", index)
        bare = cells.numeric(name) and not cells.has(rating)
        ar = cells.whole(name if bare else rating, highest=99)
        label = "" if bare else cells.text(name)
        if label and not cells.has(rating) and (template := cells.borrow("armour", label)):
            pieces.append({**template.data, "name": template.name})
        elif ar or label:
            if not (bare or cells.has(rating)):
                cells.defaults[f"{label}'s AR"] = "0"
            pieces.append(
                {"name": label or "Armour", "ar": ar, "sealed": cells.flag(numbered("Sealed armour", index))}
            )
    return pieces


def _read_injuries(cells: Cells) -> list[dict[str, Any]]:
    items = cells.names("Injuries")
    matches = ((item, re.fullmatch(rf"(.+) \(({'|'.join(ATTRIBUTES)}) -(\d)\)", item)) for item in items)
    return [
        {"name": m[1], "affects": m[2], "dice": int(m[3])} if m else {"name": item} for item, m in matches
    ]


def _read_person(cells: Cells, common: dict[str, Any], android: bool) -> Person:
    others = cells.levels("Other supplies", "needs a name and a number, as in Flares 3; Fuel 2")
    sheet = Person(
        android=android,
        attributes={name: cells.whole(name, USUAL_ATTRIBUTE, 0, MOST_LEVEL) for name in ATTRIBUTES},
        skills={name: level for name in SKILLS if (level := cells.whole(name, highest=MOST_LEVEL))},
        stress=cells.whole("Stress", highest=MOST_STRESS),
        **common,
    ).but(
        armour=_read_armour(cells),
        weapons=_WEAPON.read_all(cells),
        consumables={name: cells.whole(name, highest=99) for name in CONSUMABLES if cells.has(name)} | others,
        injuries=_read_injuries(cells),
        **_PERSON.read(cells),
    )
    now, full = _read_health(cells, sheet.full_health)
    return sheet.but(max_health=None if full == sheet.full_health else full, damage=full - now)


def _read_health(cells: Cells, usual: int) -> tuple[int, int]:
    now, full = cells.part("Health", usual, MOST_HEALTH)
    return now, full or usual


def _read_creature(cells: Cells, common: dict[str, Any]) -> Creature:
    blank = Creature.model_validate(common)
    now, full = _read_health(cells, blank.max_health)
    ar = min(99, sum(piece["ar"] for piece in _read_armour(cells)))
    figures, attacks = _CREATURE.read(cells), list(blank.attacks)
    for index in range(len(attacks)):
        if cells.has(column := numbered("Attack", index)):
            attacks[index] = _ATTACK.read(cells, cells.text(column), index)
    return blank.but(max_health=full, damage=full - now, ar=ar, attacks=attacks, **figures)


def _read_vehicle(cells: Cells, key: Id, name: str) -> Vehicle:
    blank = Vehicle(id=key, name=name)
    now, full = cells.part("Hull", blank.hull, MOST_HEALTH)
    if not full:
        cells.refuse("Hull", "a vehicle needs at least 1")
    ar = min(99, sum(piece["ar"] for piece in _read_armour(cells)))
    guns = _WEAPON.read_all(cells)
    return blank.but(hull=full, damage=full - now, ar=ar, weapons=guns, **_VEHICLE.read(cells))


def _write_vehicle(sheet: Vehicle) -> dict[str, str]:
    cells = {"Kind": "vehicle", "Hull": part_of(sheet.health, sheet.hull), "AR": str(sheet.ar)}
    return cells | _VEHICLE.write(sheet) | _WEAPON.write_all(sheet.weapons)


def _write_person(sheet: Person) -> dict[str, str]:
    cells = {name: str(sheet.attribute(name)) for name in ATTRIBUTES} | {"Stamina": "0", "Ranged Combat": "0"}
    cells |= {name: str(sheet.skills[name]) for name in SKILLS if sheet.skills.get(name)}
    cells |= {"Health": part_of(sheet.health, sheet.full_health), "Stress": str(sheet.stress), "AR": "0"}
    for index, piece in enumerate(sheet.armour):
        cells[numbered("AR", index)] = str(piece.ar)
        cells |= _ARMOUR.write(piece, index)
    injuries = (f"{i.name} ({i.affects} -{i.dice})" if i.affects else i.name for i in sheet.injuries)
    return cells | {
        **_WEAPON.write_all(sheet.weapons),
        "Kind": "android" if sheet.android else "person",
        **_PERSON.write(sheet),
        **{name: str(sheet.consumables.get(name, "")) for name in CONSUMABLES},
        "Other supplies": listing(sheet.consumables, CONSUMABLES),
        "Injuries": joined(injuries),
    }


def _write_creature(sheet: Creature) -> dict[str, str]:
    cells = {"Kind": "creature", "Health": part_of(sheet.health, sheet.full_health), "AR": str(sheet.ar)}
    return cells | _CREATURE.write(sheet) | _ATTACK.write_all(sheet.attacks)


class ZonesRoster(RosterFormat[Fighter]):
    piercing = {"AP": "1"}
    columns = (
        *(Column(name, _ALIASES[name], example="3") for name in ATTRIBUTES),
        *(Column(name, _ALIASES.get(name, ()), example=_EXAMPLES.get(name, "")) for name in SKILLS),
        Column("Health", ("HP", "Hit points", "Max health"), "Blank for (Strength + Agility) ÷ 2.", "4"),
        Column("Stress", ("Stress level",), example="0"),
        *_ARMOUR.columns,
        *_WEAPON.columns,
        *_PERSON.columns,
        *map(Column, (*CONSUMABLES, "Other supplies", "Injuries")),
        *_BODY.columns,
        Column("Kind", ("Type", "Species"), "Person, android, creature or vehicle."),
        Column("Android", ("Synthetic",)),
        *(column for column in _CREATURE.columns if column.name not in (*SKILLS, "Sealed")),
        *_ATTACK.columns,
        Column("Hull", help="A row with Hull is a vehicle."),
        *(column for column in _VEHICLE.columns if column.name not in ("Speed", "Size")),
    )
    gear = {"weapon": _WEAPON, "armour": _ARMOUR}
    skills = SKILLS
    stats = (*ATTRIBUTES, "Health", "Speed", "Hull")
    always = ("Health", "Stress", "AR", "Weapon", "Damage", "AP", "Ammo dice")
    pieces = ("Weapon", "Attack")
    foremost = ("Health", "Stress", "AR", "Supply", "Weapon", "Ammo dice", "Damage", "AP")
    unprinted = ("Health", "Hull", "Stress", "Supply", "Air", "Power", "Food", "Water", "Kind", "Use: ranged")
    sheet_only = ("Armour",)

    def read(self, table: Game, cells: Cells, key: Id, name: str) -> Fighter:
        beastly = any(map(cells.has, ("Attack", "Acid splash", "AR against fire")))
        usual = "creature" if beastly else "person"
        kind = "vehicle" if cells.has("Hull") else cells.word("Kind", _KINDS, usual)
        if kind == "vehicle":
            return _read_vehicle(cells, key, name)
        common = {"id": key, "name": name, **_BODY.read(cells)}
        if kind == "creature":
            return _read_creature(cells, common)
        return _read_person(cells, common, cells.flag("Android", kind == "android"))

    def write(self, table: Game, combatant: Fighter) -> dict[str, str]:
        if isinstance(combatant, Vehicle):
            return filled(_write_vehicle(combatant))
        cells = _write_person(combatant) if isinstance(combatant, Person) else _write_creature(combatant)
        return filled(cells | _BODY.write(combatant))

    def worked_out(self, table: Game, combatant: Fighter) -> dict[str, str]:
        return {"Resolve": str(combatant.resolve)} if isinstance(combatant, Person) else {}

    def tracks(self, table: Game, combatant: Fighter) -> list[PrintedTrack]:
        health = PrintedTrack(combatant.track, combatant.full_health, combatant.damage)
        if isinstance(combatant, Creature):
            return [health]
        ammunition = [PrintedTrack(w.name, w.capacity, w.spent) for w in combatant.weapons]
        if isinstance(combatant, Vehicle):
            return [health, *ammunition]
        stress = PrintedTrack(
            "Stress", 0 if combatant.android else max(10, combatant.stress), combatant.stress
        )
        supplies = {"Supply": combatant.supply, **combatant.consumables}
        return [health, stress, *ammunition, *(PrintedTrack(name, left) for name, left in supplies.items())]

    def figures_of(self, title: str) -> list[str]:
        return ["AR", "Sealed armour"] if title == "Armour" else super().figures_of(title)

    def describe(self, piece: Weapon | Armour) -> str:
        if isinstance(piece, Armour):
            return f"AR {piece.ar}" + (", sealed" if piece.sealed else "")
        reach = f"to {piece.furthest} range" if piece.use == "ranged" else piece.use
        ammunition = {UNLIMITED: "", SINGLE_SHOT: "single shot", DISPOSABLE: "used once"}
        parts = [piece.effect, f"bonus {piece.bonus:+}" if piece.bonus else "", reach]
        parts += [
            ammunition.get(piece.ammo, f"{piece.ammo} ammo dice"),
            "full auto" if piece.full_auto else "",
        ]
        return ", ".join(filter(None, parts))

    def read_gear(self, cells: Cells, kind: str, name: str) -> Template:
        if kind == "weapon":
            return super().read_gear(cells, kind, name)
        sealed = cells.flag("Sealed armour", cells.flag("Sealed"))
        return as_template(kind, _ARMOUR.read(cells, name).but(sealed=sealed))

    def write_gear(self, template: Template) -> dict[str, str]:
        if template.kind == "weapon":
            return _WEAPON.write_template(template)
        cells = _ARMOUR.write_template(template)
        return filled({"AR": cells["AR"], "Sealed": cells.get("Sealed armour", "")})
