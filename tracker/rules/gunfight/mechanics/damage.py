"""Rounds against armour, lost Health, and injuries."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tracker.core.combat import conditions
from tracker.core.combat.bookkeeping import record
from tracker.core.combat.checks import passes
from tracker.core.combat.turn_state import update_turn
from tracker.core.combat.weapons import swapped
from tracker.core.dice.questions import PASS_OR_FAIL, Roll, Rolled
from tracker.core.engine.display import Outcome
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count, listed
from tracker.rules.gunfight.model.conditions import FAILING, FRACTURE, ORGAN_DAMAGE
from tracker.rules.gunfight.model.gear import Area
from tracker.rules.gunfight.model.table import Game

DOWN = "Down"
_MOST_NAMED = 3


@dataclass(frozen=True)
class Volley:
    """The rounds of one action that hit one unit."""

    shooter: Id | None
    target: Id
    ap: int
    damage: str
    areas: tuple[Area, ...]
    """Where each round struck. The helmet means a headshot."""

    def row(self, index: int) -> str:
        return f"Bullet {index + 1}" if len(self.areas) > 1 else ""

    def ap_check(self, index: int, hint: str = "") -> Roll:
        return Roll(
            self.shooter,
            "the AP Check",
            "1d6",
            kind="damage",
            terms=(Term("AP", self.ap),),
            hint=hint,
            calls=PASS_OR_FAIL if hint else (),
            row=self.row(index),
        )

    def damage_roll(self, index: int) -> Roll:
        return Roll(self.shooter, "damage", self.damage, kind="damage", row=self.row(index))

    def dealt(self, index: int, rolled: Rolled) -> int:
        return max(0, rolled.total) * (2 if self.areas[index] == "helmet" else 1)


def _wound(table: Game, who: Id, damage: int, label: str, whose: str = "") -> Outcome:
    """The last step of every hit, and the only place where Health is lost."""
    unit = table.get(who)
    lost = min(unit.full_health, unit.damage + damage)
    if not record(table, who, damage=lost, or_tell=f"{whose}{damage} damage to mark"):
        return Outcome(True, damage)
    left = table.get(who).health
    floor = ", and no lower" if damage > unit.health else ""
    table.step(label, text=f"{unit.health} → {left} of {unit.full_health}{floor}", about=who)
    if unit.health and not left:
        conditions.remove(table, who, FAILING)
    return Outcome(True, damage, not left)


def lose_health(table: Game, who: Id, damage: int) -> Outcome:
    """Take off Health and log the outcome, within an entry whose headline names the victim."""
    outcome = _wound(table, who, damage, "Health")
    if table.get(who).left_to_player:
        return outcome
    if outcome.out:
        table.outcome(f"{damage} damage, down", told="down")
    else:
        table.outcome(f"{damage} damage", told="hurt" if damage else "no harm")
    return outcome


def hurt_each(table: Game, victims: Sequence[Id], damage: int) -> dict[Id, Outcome]:
    """The same damage to each, summed up in a few words however many they are."""
    harm = {who: _wound(table, who, damage, ref(who), f"{ref(who)} takes ") for who in victims}
    if counted := [who for who in victims if not table.get(who).left_to_player]:
        table.outcome(f"{damage} damage to {_few(counted)}", told=f"{_few(counted)} hurt" if damage else "")
    if down := [who for who in victims if harm[who].out]:
        table.announce(f"{_few(down)} down")
    return harm


def _few(units: Sequence[Id]) -> str:
    return listed(map(ref, units)) if len(units) <= _MOST_NAMED else count(len(units), "unit")


def roll_damage(table: Game, roller: Id | None, dice: str) -> int:
    rolled = table.roll(Roll(roller, "damage", dice, kind="damage"))
    table.step("Damage", _shown(rolled), "at least 0" if rolled.total < 0 else "ignores armour", about=roller)
    return max(0, rolled.total)


def strike(table: Game, volley: Volley) -> Outcome:
    """All the AP Checks, then Durability, then damage for those that got through, then one injury."""
    if table.get(volley.target).left_to_player:
        return _announce(table, volley)
    through = _pierce(table, volley)
    if not through:
        table.announce("stopped by armour")
        return Outcome(hit=True)
    damage = 0
    for label, index, rolled in _damage_rolls(table, volley, through):
        dealt = volley.dealt(index, rolled)
        note = f"doubled to {dealt}" if volley.areas[index] == "helmet" else ""
        table.step(label, _shown(rolled), "at least 0" if rolled.total < 0 else note, about=volley.shooter)
        damage += dealt
    outcome = lose_health(table, volley.target, damage)
    if damage:
        injury = _roll_injury(table, volley)
        conditions.apply(table, volley.target, injury)
        table.outcome(injury, told=injury if table.get(volley.target).player else "")
    return outcome


def _damage_rolls(table: Game, volley: Volley, through: list[int]) -> list[tuple[str, int, Rolled]]:
    """Each bullet's label, index and roll. If all struck the same area, one total can stand for them all."""
    asks = [volley.damage_roll(index) for index in through]
    if len(through) > 1 and len({volley.areas[index] for index in through}) == 1:
        hint = "A total in the first box stands for all the bullets, before any doubling."
        asks = [replace(roll, total_for_all=roll is asks[0], hint=hint) for roll in asks]
    rolls = table.roll_all(asks)
    if len(rolls) < len(asks):
        return [(f"Damage of {len(through)} bullets", through[0], rolls[0])]
    return [(_numbered("Damage", volley, i), i, rolled) for i, rolled in zip(through, rolls, strict=True)]


def hurt_by_moving(table: Game, who: Id) -> None:
    unit = table.get(who)
    again = unit.turn.fracture_hurt and table.settings.fracture_hurts == "once a turn"
    if unit.stacks(FRACTURE) and not again and not table.out(who):
        update_turn(table, who, fracture_hurt=table.clock.started)
        _suffer(table, who, FRACTURE)


def hurt_as_turn_starts(table: Game, who: Id) -> None:
    if table.get(who).stacks(ORGAN_DAMAGE):
        _suffer(table, who, ORGAN_DAMAGE)


def _suffer(table: Game, who: Id, injury: str) -> None:
    table.begin(f"{injury} hurts {ref(who)}", public=table.get(who).player)
    lose_health(table, who, table.get(who).stacks(injury))


def _shown(rolled: Rolled) -> tuple[Term, ...]:
    """The roll's terms for the log. A flat number has no name."""
    return (Term("", rolled.total),) if rolled.roll.dice.isdigit() else rolled.terms


def _numbered(label: str, volley: Volley, index: int) -> str:
    return f"{label} {index + 1}" if len(volley.areas) > 1 else label


def _pierce(table: Game, volley: Volley) -> list[int]:
    """Which rounds get through. Each wears the armour that it meets, whether it does or not."""
    target, ballistics = table.get(volley.target), {}
    for index, area in enumerate(volley.areas):
        piece = target.worn(area)
        worn_by = volley.areas[:index].count(area) if table.settings.armour_fails_at_once else 0
        if piece and piece.durability > worn_by:
            ballistics[index] = piece.ballistics
    asks = (volley.ap_check(index, f"Needs {dv} in all.") for index, dv in ballistics.items())
    stopped = set()
    for (index, dv), rolled in zip(ballistics.items(), table.roll_all(asks), strict=True):
        pierced = passes(rolled, rolled.total >= dv)
        verdict = f"{'pierces' if pierced else 'stopped by'} Ballistics {dv}"
        table.step(_numbered("AP Check", volley, index), rolled.terms, verdict, about=volley.target)
        if not pierced:
            stopped.add(index)
    for area in dict.fromkeys(volley.areas):
        _wear(table, volley.target, area, volley.areas.count(area))
    return [index for index in range(len(volley.areas)) if index not in stopped]


def _wear(table: Game, who: Id, area: Area, rounds: int) -> None:
    unit = table.get(who)
    piece = unit.worn(area)
    if piece is None or not piece.durability:
        table.step(area.capitalize(), text="no armour to stop it", about=who)
        return
    left = max(0, piece.durability - rounds)
    table.update(who, armour=swapped(unit.armour, piece.but(durability=left)))
    words = f"{piece.name}, Durability {piece.durability} → {left}" + ("" if left else ": ruined")
    if rounds > piece.durability and not table.settings.armour_fails_at_once:
        words += f", but only after all {rounds} bullets"
    table.step(area.capitalize(), text=words, about=who)


def _roll_injury(table: Game, volley: Volley) -> str:
    rolled = table.roll(Roll(volley.shooter, "the injury", "1d4", kind="damage", faces_only=True))
    injury = table.chart("injuries").at(rolled.value).text("Injury")
    table.step("Injury", rolled.terms, injury, about=volley.target)
    return injury


def _announce(table: Game, volley: Volley) -> Outcome:
    """Announce the rolls to a player who keeps their own sheet, and applies their own armour."""
    rounds = range(len(volley.areas))
    checks = table.roll_all(map(volley.ap_check, rounds))
    dealt = [volley.dealt(*pair) for pair in enumerate(table.roll_all(map(volley.damage_roll, rounds)))]
    each = (f"{a} AP Check {c.total} for {n}" for a, c, n in zip(volley.areas, checks, dealt, strict=True))
    words = f"{count(len(dealt), 'bullet')} to mark ({'; '.join(each)})"
    words += f", {_roll_injury(table, volley)} if any gets through"
    table.announce(words)
    return Outcome(True, sum(dealt))
