"""The four tests: a stat and a d6, which must come to more than the number against them."""

from dataclasses import dataclass

from tracker.core.combat import conditions
from tracker.core.combat.checks import passes
from tracker.core.dice.questions import HIT_OR_MISS, PASS_OR_FAIL, Roll, Rolled
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count, written_sum
from tracker.rules.squad.mechanics import damage, movement, squares
from tracker.rules.squad.mechanics.limits import HIDDEN
from tracker.rules.squad.mechanics.movement import Paths
from tracker.rules.squad.model.combatant import Order, Person
from tracker.rules.squad.model.table import Game

ATTACKS = ("strike", "shoot")
TESTED = (*ATTACKS, "heal", "terminal")


def die_against_moving(moved: int) -> int:
    """The least that the die must show: more than 1 + the squares moved."""
    return moved + 2 if moved else 1


@dataclass(frozen=True)
class Attempt:
    who: Id
    order: Order
    terms: tuple[Term, ...]
    against: tuple[Term, ...]
    target: Id | None = None
    moved: int = 0
    change: int = 0
    """What a pass adds to the target's wounds."""

    @property
    def least_die(self) -> int:
        return max(total(self.against) - total(self.terms) + 1, die_against_moving(self.moved))

    @property
    def needs(self) -> str:
        if self.least_die > 6:
            return "no die is enough"
        return "any die will do" if self.least_die == 1 else f"needs {self.least_die}+"

    @property
    def opposed(self) -> str:
        return written_sum(self.against)

    @property
    def roll(self) -> Roll:
        attack = self.order.kind in ATTACKS
        return Roll(
            self.who,
            f"to {self.order.kind} {ref(self.target)}" if self.target else "to use the terminal",
            "1d6",
            kind="attack" if attack else "check",
            terms=self.terms,
            hint=f"{self.needs.capitalize()}.",
            calls=HIT_OR_MISS if attack else PASS_OR_FAIL,
        )

    def passes(self, rolled: Rolled) -> bool:
        return passes(rolled, rolled.value >= self.least_die)

    def write_up(self, table: Game, rolled: Rolled) -> None:
        if rolled.called is not None:
            success, failure = rolled.roll.calls
            table.step("Test", text=f"called as a {success if rolled.called else failure}")
            return
        over = "is over" if rolled.total > total(self.against) else "is not over"
        table.step("Test", rolled.terms, f"{over} {self.opposed}")
        if self.moved:
            needs = f"the die must show {die_against_moving(self.moved)} or more"
            table.step(
                "Moving",
                text=f"they moved {count(self.moved, 'square')}, so {needs}; it shows {rolled.value}",
            )


def modifiers(table: Game, sheet: Person, order: Order) -> tuple[Term, ...]:
    """All that is added to the die, before the GM has switched any off."""
    stat = Term("INT", sheet.intelligence)
    if order.kind == "shoot":
        stat = Term("DEX", sheet.dexterity)
    elif order.kind == "strike":
        half = (sheet.strength + 1) // 2 if table.settings.half_rounds_up else sheet.strength // 2
        stat = Term("STR", sheet.strength) if order.item else Term("Half STR", half)
    tends_another = order.kind == "heal" and order.square != squares.where(table, sheet)
    hurt = [] if tends_another and table.settings.medic_ignores_wounds else damage.penalty_terms(table, sheet)
    return (stat, *hurt, *conditions.terms(sheet, "tests"))


def armour(sheet: Person, kind: str) -> int:
    """Their armour against that kind of attack. Only the best piece counts."""
    worn = (item for item in sheet.items if item.use in ("armour", "jump armour"))
    return max((item.against_shots if kind == "shoot" else item.against_blows for item in worn), default=0)


def defence(target: Person, kind: str, pierce: int = 0) -> tuple[Term, ...]:
    stat = Term("DEX", target.dexterity) if kind == "shoot" else Term("STR", target.strength)
    terms = [stat]
    if worn := armour(target, kind):
        terms.append(Term("armour", worn))
        if pierce:
            name = "piercing" if pierce <= worn else f"piercing ({pierce}, but no more than the armour)"
            terms.append(Term(name, -min(worn, pierce)))
    return (*terms, *conditions.terms(target, "defence"))


def attempt(table: Game, sheet: Person, order: Order, paths: Paths) -> Attempt | str:
    """The test that the order comes to once those moves are made, or why there is none."""
    kept = (term for term in modifiers(table, sheet, order) if term.key not in order.off)
    terms = (*kept, *(Term(*term) for term in order.extra))
    if order.kind == "terminal":
        return Attempt(
            sheet.id, order, terms, (Term("difficulty", table.scene.terminals[order.square].difficulty),)
        )
    who = movement.found_at(table, order.square, paths)
    if who is None:
        return "nobody is there"
    target, moved = table.get(who), len(paths[who]) - 1 if who in paths else 0
    if order.kind == "heal":
        if not target.wounds:
            return f"{target.ref} has no wounds"
        return Attempt(
            sheet.id, order, terms, (Term("difficulty", damage.difficulty(table, target)),), who, moved, -1
        )
    aimed = order.kind == "shoot" and HIDDEN not in order.allowed
    if aimed and squares.lies_hidden(table, target, squares.where(table, sheet), order.square):
        return f"a low obstacle hides {target.ref}"
    weapon = sheet.item(order.item)
    against = defence(target, order.kind, weapon.pierce if weapon else 0)
    return Attempt(sheet.id, order, terms, against, who, moved, weapon.wounds if weapon else 1)
