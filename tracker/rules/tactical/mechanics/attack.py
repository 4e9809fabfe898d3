"""A declared attack: its check, and its damage before criticals and armour."""

from dataclasses import dataclass
from typing import Literal

from tracker.core.combat import gas
from tracker.core.dice.questions import HIT_OR_MISS
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.rules.tactical.mechanics import checks, cover, ranges, weapons
from tracker.rules.tactical.mechanics.checks import Check, Modifier, die
from tracker.rules.tactical.mechanics.damage import Hit
from tracker.rules.tactical.model.conditions import PRONE
from tracker.rules.tactical.model.gear import Band, Weapon
from tracker.rules.tactical.model.table import Game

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
    executes: bool = False
    """A success kills, and does no damage."""
    strikes_back: bool = False
    """It follows a parry at once, so no held action can come before it."""

    @property
    def range(self) -> Band:
        return "Very Near" if self.manner == "throw" else self.weapon.range


def usual_manner(weapon: Weapon) -> Manner:
    return "strike" if weapon.melee else "shoot"


def repeat_penalty(table: Game, earlier: int) -> Modifier:
    """For an attack that follows that many others in the same turn."""
    return die(f"Attack {earlier + 1}", -earlier if table.settings.attack_penalty_grows else -1)


def feet_to(
    table: Game, who: Id, target: Id, manner: Manner, band: Band | None = None, given: float | None = None
) -> float:
    """What the GM gave, else the map, else the band picked or the range remembered."""
    if given is not None:
        return given
    known = ranges.between(table, who, target)
    if known is not None and table.measured(who, target) is not None:
        return known
    # With no map, declaring a blow says that they have closed in.
    band = band or ("Melee" if manner == "strike" else None)
    if known is not None and band in (None, ranges.band_at(table, known)):
        return known
    return ranges.reach(table, band or "Very Near")


def check_for(table: Game, attack: Attack) -> Check:
    sheet, weapon = table.get(attack.who), attack.weapon
    skill, dc = weapon.skill, weapon.use_dc
    if attack.manner == "throw":
        skill = sheet.better_attribute if weapon.thrown else "PHYS"
        dc = weapons.throw_dc(weapon)
    modifiers = [*checks.own_modifiers(table, attack.who, skill, attack=True), *_handling(table, attack)]
    modifiers += _in_melee(table, attack) if attack.manner == "strike" else _at_range(table, attack)
    if shelter := cover.against(table, attack.target, attack.who):
        modifiers.append(shelter.modifier)
    return Check(
        attack.who, "Attack", "to hit", skill, attack.use_dc or dc, tuple(modifiers), "attack", HIT_OR_MISS
    )


def _handling(table: Game, attack: Attack) -> list[Modifier]:
    weapon, modifiers = attack.weapon, []
    if attack.earlier:
        modifiers.append(repeat_penalty(table, attack.earlier))
    if attack.location:
        modifiers.append(die("Called shot", -1))
    if attack.manner == "throw":
        return modifiers if weapon.thrown else [*modifiers, die("Not made to throw", -1)]
    awkward = weapons.in_one_hand(table.get(attack.who), weapon) or (attack.one_handed and weapon.two_handed)
    return [*modifiers, ONE_HANDED] if awkward else modifiers


def _in_melee(table: Game, attack: Attack) -> list[Modifier]:
    situations = (
        (die("Outnumbering"), ranges.outnumbers(table, attack.who, attack.target)),
        (die("Prone", -1), table.get(attack.who).has(PRONE)),
        (die("Prone target"), table.get(attack.target).has(PRONE)),
    )
    return [modifier for modifier, applies in situations if applies]


def _at_range(table: Game, attack: Attack) -> list[Modifier]:
    steady = attack.committed and attack.manner == "shoot" and table.get(attack.who).has(PRONE)
    distant = attack.feet > ranges.reach(table, "Very Near")
    situations = (
        (die("Prone and committed"), steady),
        (die("Prone target", -1), distant and table.get(attack.target).has(PRONE)),
        (
            die("Smoke", -table.figure("Penalty dice for smoke")),
            gas.through_smoke(table, attack.who, attack.target),
        ),
    )
    return [modifier for modifier, applies in situations if applies and modifier.value]


def plain_hit(table: Game, attack: Attack, check: Check) -> Hit:
    """The weapon's own damage, before any critical or called shot."""
    sheet, weapon = table.get(attack.who), attack.weapon
    damage, source = weapons.damage_of(sheet, weapon), ""
    if attack.damage is not None:
        damage = attack.damage
    elif attack.manner == "throw" and not weapon.thrown:
        damage = max(1, weapon.bulk // 2)
        source = f"half of bulk {weapon.bulk}, rounded down and at least 1, is {damage}"
    elif weapon.damage is None:
        stat = f"{sheet.better_attribute} {sheet.rank(sheet.better_attribute)}"
        source = f"half of {stat}, rounded up{', and 1 more' if weapon.improvised else ''}, is {damage}"
    hit = Hit(attack.target, (Term(weapon.name, damage),), unmitigated=weapon.unmitigated, source=source)
    return hit.halved("in one hand") if attack.manner == "strike" and ONE_HANDED in check.modifiers else hit
