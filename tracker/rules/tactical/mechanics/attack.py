"""A declared attack: its check, and its damage before criticals and armour."""

import math
from dataclasses import dataclass
from typing import Literal

from tracker.core.combat import gas
from tracker.core.dice.questions import HIT_OR_MISS
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.rules.tactical.mechanics import checks, cover, ranges, weapons
from tracker.rules.tactical.mechanics.checks import Check, die
from tracker.rules.tactical.model.conditions import PRONE
from tracker.rules.tactical.model.gear import Band, Weapon
from tracker.rules.tactical.model.settings import Game, figure

Manner = Literal["shoot", "strike", "throw"]
ONE_HANDED = die("One-handed", -1)


@dataclass(frozen=True)
class Attack:
    who: Id
    target: Id
    weapon: Weapon
    manner: Manner
    feet: float
    location: str | None = None
    committed: bool = False
    earlier: int = 0
    """Attacks that they have already made on this turn."""
    one_handed: bool = False
    unaware: bool = False
    use_dc: int | None = None
    damage: int | None = None
    """These two are the GM's own figures."""

    @property
    def range(self) -> Band:
        return "Very Near" if self.manner == "throw" else self.weapon.range


def check_for(table: Game, attack: Attack) -> Check:
    sheet, weapon = table.get(attack.who), attack.weapon
    skill, dc = weapon.skill, weapon.use_dc
    if attack.manner == "throw":
        skill, dc = (
            "REF" if weapon.thrown and sheet.reflexes > sheet.physique else "PHYS",
            weapons.throw_dc(weapon),
        )
    terms = [*checks.own_terms(table, attack.who, skill, attack=True), *_handling(table, attack)]
    terms += _in_melee(table, attack) if attack.manner == "strike" else _at_range(table, attack)
    if shelter := cover.against(table, attack.target, attack.who):
        terms.append(shelter.term)
    return Check(
        attack.who, "Attack", "to hit", skill, attack.use_dc or dc, tuple(terms), "attack", HIT_OR_MISS
    )


def _handling(table: Game, attack: Attack) -> list[Term]:
    weapon, terms = attack.weapon, []
    if attack.earlier:
        penalty = attack.earlier if table.settings.attack_penalty_grows else 1
        terms.append(die(f"Attack {attack.earlier + 1}", -penalty))
    if attack.location:
        terms.append(die("Called shot", -1))
    if attack.manner == "throw":
        return terms if weapon.thrown else [*terms, die("Not made to throw", -1)]
    awkward = weapons.in_one_hand(table.get(attack.who), weapon) or (attack.one_handed and weapon.two_handed)
    return [*terms, ONE_HANDED] if awkward else terms


def _in_melee(table: Game, attack: Attack) -> list[Term]:
    situations = (
        (die("Outnumbering"), ranges.outnumbers(table, attack.who, attack.target)),
        (die("Prone", -1), table.get(attack.who).has(PRONE)),
        (die("Prone target"), table.get(attack.target).has(PRONE)),
    )
    return [term for term, applies in situations if applies]


def _at_range(table: Game, attack: Attack) -> list[Term]:
    steady = attack.committed and attack.manner == "shoot" and table.get(attack.who).has(PRONE)
    distant = attack.feet > ranges.reach(table, "Very Near")
    situations = (
        (die("Prone and committed"), steady),
        (die("Prone target", -1), distant and table.get(attack.target).has(PRONE)),
        (
            die("Smoke", -figure(table, "Penalty dice for smoke")),
            gas.through_smoke(table, attack.who, attack.target),
        ),
    )
    return [term for term, applies in situations if applies and term.value]


def base_damage(table: Game, attack: Attack, check: Check) -> Term:
    sheet, weapon = table.get(attack.who), attack.weapon
    own = (
        weapons.thrown_damage(sheet, weapon) if attack.manner == "throw" else weapons.damage_of(sheet, weapon)
    )
    damage = own if attack.damage is None else attack.damage
    if attack.manner == "strike" and ONE_HANDED in check.terms:
        return Term(f"{weapon.name}, halved", math.ceil(damage / 2))
    return Term(weapon.name, damage)
