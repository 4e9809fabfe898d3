"""Pools of d6: base dice, then stress dice, then ammunition dice. Each 6 is a success."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from tracker.core.combat import conditions
from tracker.core.dice.questions import PASS_OR_FAIL, Roll, show_faces
from tracker.core.engine.action import Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Rare
from tracker.core.state.combatant import RollKind
from tracker.core.state.log import Term, total
from tracker.core.state.model import Call, Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.zones.mechanics import hulls, stress
from tracker.rules.zones.mechanics.stress import KEEPING_COOL, MESS_UP
from tracker.rules.zones.model.combatant import MOST_STRESS, SKILLS, Creature, Fighter, Person, Vehicle
from tracker.rules.zones.model.conditions import DEFLATED, JUMPY, PARANOID
from tracker.rules.zones.model.table import Game, offered_modifiers, person_or_none

MOST_DICE = 200
Faces = tuple[int, ...]


@dataclass(frozen=True)
class Pool:
    who: Id
    name: str
    terms: tuple[Term, ...]
    """The terms add up to the number of base dice."""
    kind: RollKind = "check"
    stress: int | None = None
    """The number of stress dice, if it is not the roller's Stress."""
    ammunition: int = 0
    full_auto: bool = False
    calls: tuple[str, ...] = PASS_OR_FAIL
    later: tuple[str, Call] | None = None
    hint: str = ""

    @property
    def base(self) -> int:
        """The number of base dice, which is at least 1."""
        return max(1, min(MOST_DICE, total(self.terms)))

    def stress_dice(self, table: Game) -> int:
        sheet = person_or_none(table, self.who)
        if sheet is None:
            return 0
        return sheet.stress_dice if self.stress is None else self.stress


@dataclass(frozen=True)
class Thrown:
    base: Faces = ()
    stress: Faces = ()
    ammunition: Faces = ()
    called: bool | None = None
    owed: bool = False
    response: str = KEEPING_COOL
    """The Stress Response that a 1 on a stress die brought."""
    full_auto: bool = False
    """On full auto, a 6 on an ammunition die is a success."""

    @property
    def sixes(self) -> int:
        own = (self.base + self.stress).count(6) if self.called is None else int(self.called)
        return own + self.ammunition.count(6) if self.full_auto else own

    @property
    def messed_up(self) -> bool:
        return self.response == MESS_UP

    @property
    def successes(self) -> int:
        return 0 if self.messed_up else self.sixes

    @property
    def rattled(self) -> bool:
        return 1 in self.stress

    def __str__(self) -> str:
        parts = {"base": self.base, "stress": self.stress, "ammo": self.ammunition}
        shown = [f"{name} {show_faces(faces)}" for name, faces in parts.items() if faces]
        return ", ".join(shown if self.called is None else ["called", *shown])


StressDice = Annotated[
    int | None,
    Rare(),
    Field(
        title="Stress dice", description="For this roll only. Blank for their Stress.", ge=0, le=MOST_STRESS
    ),
]


class PoolAction(Rolling):
    """An action that rolls one pool, which the action bar shows first."""

    push: Annotated[bool, Rare(), Field(title="Push without asking")] = False
    stress: StressDice = None

    def pool(self, table: Game) -> Pool:
        """The pool by the rules, before the GM's changes."""
        raise NotImplementedError

    def adjusted_pool(self, table: Game) -> Pool:
        pool = self.pool(table)
        return replace(pool, terms=self.adjusted(pool.terms), stress=self.stress)

    def pool_preview(self, table: Game, *notes: str, more_stress: int = 0) -> Preview:
        pool = self.adjusted_pool(table)
        dice = describe(
            pool.base, pool.stress_dice(table) + (more_stress if self.stress is None else 0), pool.ammunition
        )
        return Preview(self.pool(table).terms, offered_modifiers(table), " · ".join([f"= {dice}", *notes]))


def successes(number: int) -> str:
    return count(number, "success", "successes") if number else "no successes"


def log_roll(table: Game, label: str, pool: Pool, thrown: Thrown, result: str) -> None:
    """One line of working: the pool's sum, any limit on it, the dice, and what they came to."""
    limit = ""
    if total(pool.terms) != pool.base:
        limit = "at least 1 die is rolled; " if pool.base == 1 else f"at most {MOST_DICE} dice are rolled; "
    table.step(label, pool.terms, f"{limit}{thrown}: {result}", about=pool.who)


def describe(base: int, stress_dice: int, ammunition: int = 0) -> str:
    parts = {"base": base, "stress": stress_dice, "ammo": ammunition}
    return " + ".join(f"{number} {name}" for name, number in parts.items() if number) + " dice"


def skill_terms(sheet: Fighter, skill: str, *modified: str) -> list[Term]:
    """`skill` may be a bare attribute. A creature has only two ratings, and uses them for everything."""
    if isinstance(sheet, Vehicle):
        return [Term("Crew", sheet.crew_dice), *conditions.terms(sheet, "all", *modified)]
    if isinstance(sheet, Creature):
        sensing = SKILLS.get(skill, skill) in ("Wits", "Empathy")
        own = Term("Observation", sheet.observation) if sensing else Term("Mobility", sheet.mobility)
        return [own, *conditions.terms(sheet, "all", *modified)]
    attribute = next(a for a in SKILLS.values() if a == SKILLS.get(skill, skill))
    terms = [Term(attribute, sheet.attribute(attribute))]
    if level := sheet.skills.get(skill, 0):
        terms.append(Term(skill, level))
    terms += [Term(i.name, -i.dice) for i in sheet.injuries if i.affects == attribute and i.dice]
    return terms + conditions.terms(sheet, "all", attribute, *modified)


def help_terms(sheet: Fighter) -> list[Term]:
    helpers = sheet.helpers if isinstance(sheet, Person) and not sheet.has(PARANOID) else 0
    return [Term("Help", helpers)] if helpers else []


def piloting_terms(table: Game, craft: Vehicle, modified: str) -> list[Term]:
    """For whoever is at the wheel, with the vehicle's Handling."""
    driver = table.get(hulls.at_the_wheel(table, craft))
    return skill_terms(driver, "Piloting", modified) + hulls.handling_terms(craft)


def _asks(pool: Pool, base: int, stress_dice: int, named: bool) -> list[Roll]:
    def ask(number: int, sort: str) -> Roll:
        row = count(number, f"{sort} die", f"{sort} dice")
        if named:
            row = f"{ref(pool.who)}: {row}"
        return Roll(pool.who, pool.name, f"{number}d6", kind=pool.kind, pool=True, row=row, hint=pool.hint)

    return [
        replace(ask(base, "base"), counts=(6,), calls=pool.calls, owed_as=pool.later),
        replace(ask(stress_dice, "stress"), unless_called=True),
        ask(pool.ammunition, "ammo"),
    ]


def throw(table: Game, pools: Sequence[Pool]) -> list[Thrown]:
    """Rolls these pools in one list, with no push and no Stress Response."""
    asks = [ask for p in pools for ask in _asks(p, p.base, p.stress_dice(table), len(pools) > 1)]
    rolls = table.roll_all(asks)
    return [
        Thrown(
            base.known,
            () if base.owed else stressed.known,
            ammunition.known,
            base.called,
            base.owed,
            full_auto=pool.full_auto,
        )
        for pool, base, stressed, ammunition in zip(pools, rolls[::3], rolls[1::3], rolls[2::3], strict=True)
    ]


def attempt(table: Game, pool: Pool, label: str, *, push: bool = False) -> Thrown:
    """A whole roll: the pool, a push if they want one, and a Stress Response for any 1 on a stress die.

    The caller gives the response its log entry, with `stress.report_response`, once its own is finished.
    """
    thrown = throw(table, [pool])[0]
    log_roll(table, label, pool, thrown, successes(thrown.sixes))
    if pool.kind != "defence" and help_terms(table.get(pool.who)):
        table.update(pool.who, helpers=0)
    if _pushes(table, pool, thrown, push):
        thrown = _pushed(table, pool, thrown)
    if not thrown.rattled:
        return thrown
    return replace(thrown, response=stress.respond(table, [pool.who])[pool.who])


def _push_cost(sheet: Fighter) -> int:
    return 2 if sheet.has(JUMPY) else 1


def _pushes(table: Game, pool: Pool, thrown: Thrown, insists: bool) -> bool:
    sheet = stress.shakeable(table, pool.who)
    if sheet is None or thrown.rattled or thrown.called is not None or sheet.has(DEFLATED):
        if insists:
            why = "a stress die shows 1" if thrown.rattled else f"{ref(pool.who)} cannot push this roll"
            table.step("No push", text=why, about=pool.who)
        return False
    if not (insists or sheet.player or table.settings.anyone_pushes):
        return False
    question = f"{sheet.ref} has {successes(thrown.sixes)}. Push, for {_push_cost(sheet)} Stress?"
    return insists or table.agree(pool.who, question, default=False)


def _pushed(table: Game, pool: Pool, thrown: Thrown) -> Thrown:
    """Push: keep the 6s and the ammunition dice, and roll the rest again with the new stress dice."""
    cost = _push_cost(table.get(pool.who))
    stress.gain(table, pool.who, cost, "for pushing")
    base, stressed = thrown.base.count(6), thrown.stress.count(6)
    hint = f"{count(thrown.sixes, 'six', 'sixes')} kept."
    again = replace(pool, name=f"{pool.name}, pushed", ammunition=0, calls=(), hint=hint)
    asks = _asks(
        again, len(thrown.base) - base, min(MOST_STRESS, len(thrown.stress) + cost) - stressed, named=False
    )
    new_base, new_stress, _ = table.roll_all(asks)
    pushed = replace(thrown, base=(6,) * base + new_base.known, stress=(6,) * stressed + new_stress.known)
    table.step("Pushed", text=f"{pushed}: {successes(pushed.sixes)}", about=pool.who)
    return pushed
