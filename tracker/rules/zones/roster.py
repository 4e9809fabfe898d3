"""People and creatures as roster rows."""

import re
from typing import Any, get_args

from tracker.core.engine import library
from tracker.core.roster.cells import Cells, numbered, part_of
from tracker.core.roster.format import Column, RosterFormat, Track
from tracker.core.roster.foundry import Record
from tracker.core.state.campaign import Template
from tracker.core.state.model import Id
from tracker.rules.zones.game import Game
from tracker.rules.zones.gear import BANDS, PAYLOADS, Armour, Signature, Use, Weapon, read_capacity
from tracker.rules.zones.sheets import (
    ATTRIBUTES,
    CONSUMABLES,
    MOST_HEALTH,
    MOST_LEVEL,
    MOST_STRESS,
    SKILLS,
    USUAL_ATTRIBUTE,
    USUAL_SUPPLY,
    Creature,
    Fighter,
    Person,
)

_MOST_PIECES = 30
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
_BANDS: dict[str, str] = {band: band for band in BANDS} | {"engaged": "adjacent"}
_USES = {use: use for use in get_args(Use)} | {"close": "melee", "grenade": "thrown"}
_KINDS = dict.fromkeys(("person", "human", "character", "pc", "npc"), "person")
_KINDS |= dict.fromkeys(("android", "synthetic"), "android") | dict.fromkeys(
    ("creature", "alien"), "creature"
)
_SIZES = {size: size for size in ("small", "normal", "large")}
_GASES = {gas: gas for gas, _ in PAYLOADS}
_WEAPON_RATINGS = {"AP": "ap", "Stun": "stun", "Blast": "blast", "FIR": "fire"}
_WEAPON_FLAGS = {"Full auto": "full_auto", "Mounted": "mounted"}
_ATTACK_RATINGS = {"Attack dice": "dice", "Attack damage": "damage", "Attack AP": "ap", "Attack stun": "stun"}


def _some(cells: dict[str, str]) -> dict[str, str]:
    return {column: text for column, text in cells.items() if text}


def _read_ammunition(cells: Cells, column: str) -> dict[str, Any]:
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


def _read_weapon(cells: Cells, name: str, index: int = 0) -> Weapon:
    def at(column: str) -> str:
        return numbered(column, index)

    use = cells.word(at("Use"), _USES, "ranged")
    furthest = {"melee": "adjacent", "thrown": "medium"}.get(use, "long")
    return Weapon.model_validate(
        {
            "name": name,
            "use": use,
            "bonus": cells.whole(at("Bonus"), 0, -9, 9),
            "damage": cells.whole(at("Damage"), 1, 0, 99),
            "nearest": cells.word(at("Min range"), _BANDS, "adjacent"),
            "furthest": cells.word(at("Range"), _BANDS, furthest),
            "payload": cells.word(at("Gas"), _GASES, ""),
            **{field: cells.whole(at(column), highest=99) for column, field in _WEAPON_RATINGS.items()},
            **{field: cells.flag(at(column)) for column, field in _WEAPON_FLAGS.items()},
            **_read_ammunition(cells, at("Ammo dice")),
        }
    )


def _write_weapon(weapon: Weapon, index: int = 0) -> dict[str, str]:
    cells = {
        "Damage": str(weapon.damage),
        **{column: str(getattr(weapon, field) or "") for column, field in _WEAPON_RATINGS.items()},
        "AP": str(weapon.ap),
        "Ammo dice": f"{weapon.loaded} of {weapon.ammo}" if weapon.loaded < weapon.capacity else weapon.ammo,
        "Use": weapon.use,
        "Bonus": str(weapon.bonus or ""),
        "Min range": "" if weapon.nearest == "adjacent" else weapon.nearest,
        "Range": weapon.furthest,
        "Gas": weapon.payload,
        **{column: "yes" * getattr(weapon, field) for column, field in _WEAPON_FLAGS.items()},
    }
    return {numbered(column, index): text for column, text in _some(cells).items()}


def _read_armour(table: Game, cells: Cells) -> list[dict[str, Any]]:
    """A number under Armour is its AR."""
    pieces = []
    for index in range(_MOST_PIECES):
        name, rating = numbered("Armour", index), numbered("AR", index)
        bare = cells.numeric(name) and not cells.has(rating)
        ar = cells.whole(name if bare else rating, highest=99)
        label = "" if bare else cells.text(name)
        if label and not cells.has(rating) and (template := library.named(table, "armour", label)):
            cells.defaults[template.name] = "the library's figures"
            pieces.append({**template.data, "name": template.name})
        elif ar or label:
            if not (bare or cells.has(rating)):
                cells.defaults[f"{label}'s AR"] = "0"
            pieces.append(
                {"name": label or "Armour", "ar": ar, "sealed": cells.flag(numbered("Sealed armour", index))}
            )
    return pieces


def _read_others(cells: Cells) -> dict[str, int]:
    pairs = {}
    for item in filter(None, map(str.strip, cells.text("Other supplies").split(";"))):
        found = re.fullmatch(r"(.*\S)\s+(\d{1,2})", item, re.ASCII)
        if found is None:
            cells.refuse("Other supplies", f"“{item}” needs a name and a number, as in Flares 3; Fuel 2")
        pairs[found[1]] = int(found[2])
    return pairs


def _read_injuries(cells: Cells) -> list[dict[str, Any]]:
    items = filter(None, map(str.strip, cells.text("Injuries").split(";")))
    matches = ((item, re.fullmatch(rf"(.+) \(({'|'.join(ATTRIBUTES)}) -(\d)\)", item)) for item in items)
    return [
        {"name": m[1], "affects": m[2], "dice": int(m[3])} if m else {"name": item} for item, m in matches
    ]


def _read_person(table: Game, cells: Cells, common: dict[str, Any], android: bool) -> Person:
    armed = [i for i in range(_MOST_PIECES) if any(cells.has(numbered(c, i)) for c in ("Weapon", "Damage"))]
    sheet = Person.model_validate(
        common
        | {
            "android": android,
            "attributes": {name: cells.whole(name, USUAL_ATTRIBUTE, 0, MOST_LEVEL) for name in ATTRIBUTES},
            "skills": {name: level for name in SKILLS if (level := cells.whole(name, highest=MOST_LEVEL))},
            "stress": cells.whole("Stress", highest=MOST_STRESS),
            "fixed_resolve": cells.whole("Resolve", highest=MOST_LEVEL) if cells.has("Resolve") else None,
            "armour": _read_armour(table, cells),
            "mask": cells.flag("Sealed"),
            "weapons": [_read_weapon(cells, cells.text(numbered("Weapon", i), "Weapon"), i) for i in armed],
            "supply": cells.whole("Supply", USUAL_SUPPLY, 0, 99),
            "pack": cells.whole("Pack", highest=99),
            "consumables": {name: cells.whole(name, highest=99) for name in CONSUMABLES if cells.has(name)}
            | _read_others(cells),
            "injuries": _read_injuries(cells),
        }
    )
    now, full = _read_health(cells, sheet.full_health)
    return sheet.but(max_health=None if full == sheet.full_health else full, damage=full - now)


def _read_health(cells: Cells, usual: int) -> tuple[int, int]:
    now, full = cells.part("Health", usual, MOST_HEALTH)
    return now, full or usual


def _read_attack(cells: Cells, index: int, usual: Signature) -> Signature:
    if not cells.has(numbered("Attack", index)):
        return usual
    blank = Signature(name=cells.text(numbered("Attack", index)))
    return blank.but(
        **{f: cells.whole(numbered(c, index), getattr(blank, f), 0, 99) for c, f in _ATTACK_RATINGS.items()},
        reach=cells.word(numbered("Attack reach", index), _BANDS, "adjacent"),
        panic=cells.flag(numbered("Attack panic", index)),
        note=cells.text(numbered("Attack note", index)),
    )


def _read_creature(table: Game, cells: Cells, common: dict[str, Any]) -> Creature:
    blank = Creature.model_validate(common)
    now, full = _read_health(cells, blank.max_health)
    return blank.but(
        max_health=full,
        damage=full - now,
        ar=min(99, sum(piece["ar"] for piece in _read_armour(table, cells))),
        fire_ar=cells.whole("AR against fire", highest=99) if cells.has("AR against fire") else None,
        acid=cells.whole("Acid splash", highest=99),
        mobility=cells.whole("Mobility", blank.mobility, 0, MOST_LEVEL),
        observation=cells.whole("Observation", blank.observation, 0, MOST_LEVEL),
        horrifying=cells.flag("Horrifying", True),
        sealed=cells.flag("Sealed"),
        attacks=[_read_attack(cells, index, usual) for index, usual in enumerate(blank.attacks)],
    )


def _write_person(sheet: Person) -> dict[str, str]:
    cells = {name: str(sheet.attribute(name)) for name in ATTRIBUTES} | {"Stamina": "0", "Ranged Combat": "0"}
    cells |= {name: str(sheet.skills[name]) for name in SKILLS if sheet.skills.get(name)}
    cells |= {"Health": part_of(sheet.health, sheet.full_health), "Stress": str(sheet.stress), "AR": "0"}
    for index, piece in enumerate(sheet.armour):
        own = {"AR": str(piece.ar), "Armour": piece.name, "Sealed armour": "yes" * piece.sealed}
        cells |= {numbered(column, index): text for column, text in own.items()}
    for index, weapon in enumerate(sheet.weapons):
        cells |= {numbered("Weapon", index): weapon.name} | _write_weapon(weapon, index)
    others = (f"{name} {left}" for name, left in sheet.consumables.items() if name not in CONSUMABLES)
    return cells | {
        "Kind": "android" if sheet.android else "person",
        "Resolve": "" if sheet.fixed_resolve is None else str(sheet.resolve),
        "Sealed": "yes" * sheet.mask,
        "Supply": str(sheet.supply),
        "Pack": str(sheet.pack),
        **{name: str(sheet.consumables.get(name, "")) for name in CONSUMABLES},
        "Other supplies": "; ".join(others),
        "Injuries": "; ".join(i.name + f" ({i.affects} -{i.dice})" * bool(i.affects) for i in sheet.injuries),
    }


def _write_creature(sheet: Creature) -> dict[str, str]:
    cells = {
        "Kind": "creature",
        "Health": part_of(sheet.health, sheet.full_health),
        "AR": str(sheet.ar),
        "AR against fire": "" if sheet.fire_ar is None else str(sheet.fire_ar),
        "Acid splash": str(sheet.acid),
        "Mobility": str(sheet.mobility),
        "Observation": str(sheet.observation),
        "Horrifying": "yes" if sheet.horrifying else "no",
        "Sealed": "yes" * sheet.sealed,
    }
    for index, attack in enumerate(sheet.attacks):
        own = {"Attack": attack.name} | {c: str(getattr(attack, f)) for c, f in _ATTACK_RATINGS.items()}
        own |= {
            "Attack reach": attack.reach,
            "Attack panic": "yes" * attack.panic,
            "Attack note": attack.note,
        }
        cells |= {numbered(column, index): text for column, text in own.items()}
    return cells


class ZonesRoster(RosterFormat[Fighter]):
    columns = (
        *(Column(name, _ALIASES[name], example="3") for name in ATTRIBUTES),
        *(
            Column(name, _ALIASES.get(name, ()), example="1" * (name in ("Stamina", "Ranged Combat")))
            for name in SKILLS
        ),
        Column("Health", ("HP", "Hit points", "Max health"), "Blank for (Strength + Agility) ÷ 2.", "4"),
        Column("Stress", ("Stress level",), example="0"),
        Column("Resolve", help="Blank for (Wits + Empathy) ÷ 2."),
        Column("AR", ("Armour rating", "Armor rating"), example="2", repeats=True),
        Column("Armour", ("Armor",), "Its name, or its AR.", repeats=True),
        Column("Sealed armour", repeats=True),
        Column("Weapon", ("Gun", "Weapon name"), example="Carbine", repeats=True),
        Column("Damage", ("Dmg", "Dam"), example="2", repeats=True),
        Column(
            "AP",
            ("Armour piercing", "Armor piercing", "Armour penetration", "Armor penetration"),
            "",
            "1",
            True,
        ),
        Column(
            "Ammo dice", ("Ammo", "Ammunition", "Ammunition dice", "Capacity"), "Or N/A, S or D.", "3", True
        ),
        Column("Use", ("Weapon type",), "Ranged, melee or thrown.", repeats=True),
        Column("Bonus", ("Bonus dice", "Modifier"), repeats=True),
        Column("Min range", ("Minimum range",), repeats=True),
        Column(
            "Range", ("Max range", "Maximum range"), "Adjacent, short, medium, long or extreme.", repeats=True
        ),
        Column("Blast", ("BR", "Blast rating"), repeats=True),
        Column("FIR", ("Fire", "Fire intensity"), repeats=True),
        Column("Full auto", ("Auto", "Fullauto"), repeats=True),
        *(Column(name, repeats=True) for name in ("Stun", "Gas", "Mounted")),
        Column("Supply", ("Supply dice", "Supplies"), "The supply dice carried."),
        Column("Pack", ("Pack dice", "Backpack")),
        *map(Column, (*CONSUMABLES, "Other supplies", "Injuries", "Speed", "Size", "Sealed", "Horrifying")),
        Column("Kind", ("Type", "Species"), "Person, android or creature."),
        Column("Android", ("Synthetic",)),
        Column("AR against fire", ("Fire AR", "AR vs fire", "Armour vs fire", "Armor vs fire")),
        Column("Acid splash", ("Acid",)),
        Column("Attack", help="With Attack 2 to Attack 6, a creature's D6 table.", repeats=True),
        *(
            Column(name, repeats=True)
            for name in (*_ATTACK_RATINGS, "Attack reach", "Attack panic", "Attack note")
        ),
    )
    always = ("Health", "Stress", "AR", "Weapon", "Damage", "AP", "Ammo dice")
    pieces = ("Weapon", "Attack")
    foremost = ("Health", "Stress", "AR", "Supply", "Weapon", "Ammo dice", "Damage", "AP")
    foundry_system = "alienrpg"
    unprinted = ("Health", "Stress", "Supply", "Air", "Power", "Food", "Water", "Kind", "Use: ranged")
    sheet_only = ("Armour",)

    def read(self, table: Game, cells: Cells, key: Id, name: str) -> Fighter:
        beastly = any(map(cells.has, ("Attack", "Acid splash", "AR against fire")))
        kind = cells.word("Kind", _KINDS, "creature" if beastly else "person")
        speed = cells.whole("Speed", 1, 1, 6) if cells.has("Speed") else 1
        common = {"id": key, "name": name, "speed": speed, "size": cells.word("Size", _SIZES, "normal")}
        if kind == "creature":
            return _read_creature(table, cells, common)
        return _read_person(table, cells, common, cells.flag("Android", kind == "android"))

    def write(self, table: Game, combatant: Fighter) -> dict[str, str]:
        cells = _write_person(combatant) if isinstance(combatant, Person) else _write_creature(combatant)
        size = "" if combatant.size == "normal" else combatant.size
        return _some(cells | {"Speed": str(combatant.speed) * (combatant.speed > 1), "Size": size})

    def read_foundry(self, table: Game, record: Record) -> Fighter | Template | None:
        from tracker.rules.zones import foundry

        return foundry.read(record)

    def worked_out(self, table: Game, combatant: Fighter) -> dict[str, str]:
        return {"Resolve": str(combatant.resolve)} if isinstance(combatant, Person) else {}

    def tracks(self, table: Game, combatant: Fighter) -> list[Track]:
        tracks = [Track("Health", combatant.full_health, combatant.damage)]
        if isinstance(combatant, Person):
            tracks.append(
                Track("Stress", 0 if combatant.android else max(10, combatant.stress), combatant.stress)
            )
            tracks += [Track(weapon.name, weapon.capacity, weapon.spent) for weapon in combatant.weapons]
            tracks += [
                Track(name, left)
                for name, left in {"Supply": combatant.supply, **combatant.consumables}.items()
            ]
        return tracks

    def read_gear(self, cells: Cells, kind: str, name: str) -> Template:
        gear: Weapon | Armour
        if kind == "weapon":
            gear = _read_weapon(cells, name)
        else:
            sealed = cells.flag("Sealed armour", cells.flag("Sealed"))
            gear = Armour(name=name, ar=cells.whole("AR", 1, 0, 99), sealed=sealed)
        return Template(kind=kind, name=name, data=gear.model_dump(mode="json", exclude={"name"}))

    def write_gear(self, template: Template) -> dict[str, str]:
        data = {**template.data, "name": template.name}
        if template.kind == "weapon":
            return _write_weapon(Weapon.model_validate(data))
        piece = Armour.model_validate(data)
        return _some({"AR": str(piece.ar), "Sealed": "yes" * piece.sealed})
