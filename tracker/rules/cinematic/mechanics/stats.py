"""What follows from a person's sheet: wound level, stats as they stand, BTM and CUF."""

import math
from typing import NamedTuple

from tracker.core.combat import conditions
from tracker.core.state.combatant import Combatant
from tracker.core.state.log import Term, total
from tracker.rules.cinematic.model.combatant import (
    BRAWLING,
    MARTIAL_ARTS,
    ZERO_GEE_COMBAT,
    ZERO_GEE_MOVING,
    Person,
    Stat,
)
from tracker.rules.cinematic.model.conditions import DEAD, HYPOXIA
from tracker.rules.cinematic.model.gear import LEGS, LOCATIONS
from tracker.rules.cinematic.model.table import Game

MOST_WOUNDS = 40
KG_FOR_ONE_EV = 23
CLOSE_SKILLS = ("Melee", MARTIAL_ARTS, BRAWLING)


class WoundLevel(NamedTuple):
    name: str
    stun: int = 0
    death: int | None = None
    """The modifier to the death save; None above Mortal."""
    ref_less: int = 0
    divisor: int = 1


def level_at(table: Game, wounds: int) -> WoundLevel:
    if not wounds:
        return WoundLevel("Unhurt")
    row = table.chart("wounds").at(wounds)
    death = None if row.cells["Death save"] is None else row.whole("Death save")
    divisor = max(1, row.whole("REF, INT and COOL ÷"))
    return WoundLevel(row.text("Level"), row.whole("Stun save"), death, row.whole("REF less"), divisor)


def dead(person: Person) -> bool:
    return person.wounds > MOST_WOUNDS or person.has(DEAD)


def int_left(person: Person) -> int:
    """The INT that hypoxia has left them. At 0 they die."""
    lost = person.condition(HYPOXIA)
    return max(0, person.base("INT") - (lost.level if lost else 0))


def modifiers(sheet: Combatant, *keys: str) -> list[Term]:
    """The terms for these keys, from working cyberware and then from conditions."""
    wanted = {key.casefold() for key in keys}
    implants = (
        Term(implant.name, sum(by for key, by in implant.bonuses.items() if key.casefold() in wanted))
        for implant in (sheet.working_cyberware if isinstance(sheet, Person) else ())
    )
    return [*(term for term in implants if term.value), *conditions.terms(sheet, *keys)]


def skill_terms(person: Person, skill: str) -> list[Term]:
    return [Term(skill, person.skill(skill)), *modifiers(person, skill)]


def load(table: Game, person: Person) -> int:
    """The EV of what they carry. One large gun and two pistols are free."""
    ev = person.carried // KG_FOR_ONE_EV + sum(
        table.chart("burdens").named(b).whole("EV") for b in person.burdens
    )
    if table.settings.weapon_ev:
        guns = [w.skill for w in person.weapons if w.use == "ranged" and w.fault != "dropped"]
        pistols = guns.count("Handgun")
        ev += max(0, len(guns) - pistols - 1) + max(0, pistols - 2) // 2
    return ev


def encumbrance(table: Game, person: Person) -> int:
    layers = max(sum(bool(layer.sp.get(at)) for layer in person.armour) for at in LOCATIONS)
    layering = layers * (layers - 1) // 2 if table.settings.layer_ev else 0
    return sum(layer.ev for layer in person.armour) + layering + load(table, person)


def stat_terms(table: Game, person: Person, stat: Stat) -> list[Term]:
    """The stat, then what changes it: cyberware, EV, wounds and conditions, in that order. Never below 1."""
    terms, level = [Term(stat, person.base(stat))], level_at(table, person.wounds)

    def change(name: str, by: int) -> None:
        if allowed := max(by, min(0, 1 - total(terms))):
            # A bare "Mortal 0" would run into the number after it.
            shown = f"wounds ({name})" if name == level.name and name[-1:].isdigit() else name
            terms.append(Term(shown if allowed == by else f"{shown} (never below 1)", allowed, key=name))

    held = conditions.terms(person, stat, "stats")
    if person.cyberware:
        for term in modifiers(person, stat, "stats"):
            if term not in held:
                change(*term)
    if stat == "REF":
        change("EV", -encumbrance(table, person))
        change(level.name, -level.ref_less)
    if stat in ("REF", "INT", "COOL"):
        change(level.name, math.ceil(total(terms) / level.divisor) - total(terms))
    for term in held:
        change(*term)
    if stat == "MA" and person.usable(LEGS) < len(LEGS):
        change("Lost leg", 1 - total(terms))
    return terms


def stat(table: Game, person: Person, name: Stat) -> int:
    return total(stat_terms(table, person, name))


def btm(table: Game, person: Person) -> int:
    return table.chart("body").at(person.base("BODY")).whole("BTM")


def damage_bonus(table: Game, person: Person) -> int:
    return table.chart("body").at(person.base("BODY")).whole("Melee damage")


def ranged_cuf(table: Game, person: Person) -> list[Term]:
    reflexes = stat_terms(table, person, "REF")
    if person.cuf is not None:
        return [Term("CUF", person.cuf), *reflexes[1:]]
    notice = total(skill_terms(person, "Notice"))
    if table.scene.zero_gee:
        return [
            *reflexes,
            Term(
                f"half of Notice and {ZERO_GEE_MOVING}",
                (notice + person.skill(ZERO_GEE_MOVING)) // 2,
                key=f"Notice and {ZERO_GEE_MOVING}",
            ),
        ]
    return [
        *reflexes,
        Term("half of Notice and MA", (notice + stat(table, person, "MA")) // 2, key="Notice and MA"),
    ]


def close_cuf(table: Game, person: Person) -> list[Term]:
    """Close-combat CUF, with the best skill that applies. Athletics applies only in an active dodge."""
    skills = (*CLOSE_SKILLS, "Athletics") if person.turn.stance == "active dodge" else CLOSE_SKILLS
    best = ZERO_GEE_COMBAT if table.scene.zero_gee else max(skills, key=person.skill)
    return [*stat_terms(table, person, "REF"), *skill_terms(person, best)]


def unarmed_skill(table: Game, person: Person) -> str:
    """Their best skill for fighting with bare hands."""
    return ZERO_GEE_COMBAT if table.scene.zero_gee else max((MARTIAL_ARTS, BRAWLING), key=person.skill)


def style_terms(sheet: Combatant, move: str) -> list[Term]:
    bonuses = sheet.style.items() if isinstance(sheet, Person) else ()
    return [Term("Style", bonus) for known, bonus in bonuses if known == move and bonus]


def nonzero(*terms: Term) -> list[Term]:
    """The terms that change a sum; the others would only clutter the log."""
    return [term for term in terms if term.value]
