"""Zero gee: recoil, tumbling, first shock, space sickness, and months without gravity."""

from typing import Annotated

from pydantic import Field

from tracker.core.combat import conditions, movement
from tracker.core.dice import expression
from tracker.core.dice.questions import Roll
from tracker.core.engine.action import Rolling
from tracker.core.engine.fields import Values
from tracker.core.map import geometry
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.cinematic.mechanics import action_costs, afflictions, checks, damage, stats
from tracker.rules.cinematic.mechanics.base_actions import Personal
from tracker.rules.cinematic.mechanics.hits import Hit
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.combatant import ZERO_GEE_COMBAT, ZERO_GEE_MOVING
from tracker.rules.cinematic.model.conditions import BRACED, SHOCKED, SPACE_SICK, TUMBLING
from tracker.rules.cinematic.model.gear import Weapon
from tracker.rules.cinematic.model.table import TURNS_IN, Game, is_person, people, person

DIFFICULTY = 15
ROLLS_TO_ADAPT = 5
DAYS_A_POINT = 30
_PISTOLS = ((7, "Light pistol"), (10, "Medium pistol"))

_BY_SKILL = {"Submachine Gun": "Heavy pistol or SMG", "Rifle": "Rifle", "Heavy Weapons": "Heavy weapon"}


def _kick_of(weapon: Weapon) -> str:
    """Its row in the recoil table; empty if it has no recoil."""
    if (
        weapon.ammunition in ("flechette", "gyrojet")
        or weapon.damage_type == "beam"
        or weapon.special == "taser"
    ):
        return ""
    if weapon.special == "shotgun":
        return "Shotgun"
    average = expression.parse(weapon.damage).average
    pistol = next((name for under, name in _PISTOLS if average < under), "Heavy pistol or SMG")
    return _BY_SKILL.get(weapon.skill, pistol)


def _drift(table: Game, who: Id, away_from: Id | None, metres: int) -> bool:
    """Whether they fetch up against a wall."""
    here, there = table.position(who), table.position(away_from) if away_from else None
    if here is None or there is None:
        return table.agree(None, f"{ref(who)} drifts {metres} m. Do they hit a wall?", False)
    way, spot, indoors = geometry.bearing(there, here), here, table.space.indoors(here)
    for metre in range(1, metres + 1):
        ahead = geometry.towards(here, way, metre)
        if not table.space.sight(spot, ahead) or (indoors and not table.space.indoors(ahead)):
            movement.put_down(table, who, spot)
            return True
        spot = ahead
    movement.put_down(table, who, spot)
    return False


def recoil(table: Game, held: Wielded, target: Id | None, volley: bool) -> None:
    if not table.scene.zero_gee or held.weapon.use != "ranged":
        return
    who, kick = held.user, _kick_of(held.weapon)
    if not kick or not is_person(table, who) or table.get(who).aboard or table.out(who):
        return
    applies = {kick: True, "Automatic fire": volley, BRACED: table.get(who).has(BRACED)}
    situations = [name for name in applies if applies[name]]
    terms = checks.skill_terms(table, who, "REF", ZERO_GEE_COMBAT)
    terms += [Term(name, table.chart("recoil").named(name).whole("Modifier")) for name in situations]
    table.begin(f"{ref(who)} takes the recoil")
    checked = checks.check(table, who, "Recoil", terms, DIFFICULTY)
    if checked.passed:
        table.announce("stays put")
        return
    conditions.remove(table, who, BRACED)
    conditions.apply(table, who, TUMBLING)
    table.announce(f"tumbles back {-checked.margin} m")
    if _drift(table, who, target, -checked.margin):
        table.announce("into a wall")
        damage.deal(table, None, [Hit(who, "1d6", "blunt").from_within()], about=who)


def gravity_changed(table: Game) -> None:
    for sheet in people(table):
        if not table.scene.zero_gee:
            for state in (TUMBLING, BRACED, SPACE_SICK, SHOCKED):
                conditions.remove(table, sheet.id, state)
        elif sheet.stomach == "cannot adapt":
            conditions.apply(table, sheet.id, SPACE_SICK)


def waste_away(table: Game, days: float) -> None:
    """A point of BODY for each month without gravity or exercise, for good."""
    for sheet in (c for c in people(table) if not stats.dead(c)):
        months, left = divmod(round(sheet.weightless_days + days, 4), DAYS_A_POINT)
        lost = min(int(months), max(0, sheet.base("BODY") - 1))
        table.update(sheet.id, weightless_days=round(left, 4))
        if lost:
            table.update(sheet.id, stats={**sheet.stats, "BODY": sheet.base("BODY") - lost})
            table.begin(f"{sheet.ref} weakens without gravity")
            table.outcome(f"{lost} BODY lost for good")


class Weightless(Personal):
    group = "Space"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return table.scene.zero_gee and super().offered(table, values)


class Brace(Weightless):
    verb = "brace"
    aliases = ("braces",)
    title = "Brace against recoil"
    help = "Takes an action, and lasts until they move."

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return super().offered(table, values) and not table.get(values["who"]).has(BRACED)

    def run(self, table: Game) -> None:
        action_costs.spend_action(table, self.who)
        conditions.apply(table, self.who, BRACED)
        table.begin(f"{ref(self.who)} finds a handhold")


class StopTumbling(Rolling):
    verb = "stop tumbling"
    title = "Stop tumbling"
    help = "REF + Zero Gee Manoeuvre against 15."
    group = "Space"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return Weightless.offered(table, values) and table.get(values["who"]).has(TUMBLING)

    def run(self, table: Game) -> None:
        terms = checks.action_terms(table, self.who, "REF", ZERO_GEE_MOVING)
        action_costs.spend_action(table, self.who, despite=(TUMBLING,))
        table.begin(f"{ref(self.who)} tries to stop tumbling")
        passed = checks.check(table, self.who, ZERO_GEE_MOVING, self.adjusted(terms), DIFFICULTY).passed
        if passed:
            conditions.remove(table, self.who, TUMBLING)
        table.announce("steady" if passed else "still tumbling")


class FirstShock(Weightless):
    verb = "zero gee shock"
    title = "Face a zero-gee problem"
    help = "An earthsider rolls COOL against 10, or is shocked for 1d6 turns. Five rolls adapt them."

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        if not super().offered(table, values):
            return False
        sheet = person(table, values["who"])
        return sheet.zero_gee_rolls < ROLLS_TO_ADAPT and not sheet.skill(ZERO_GEE_MOVING)

    def run(self, table: Game) -> None:
        rolls = min(ROLLS_TO_ADAPT, person(table, self.who).zero_gee_rolls + 1)
        table.update(self.who, zero_gee_rolls=rolls)
        table.begin(f"{ref(self.who)} faces zero gee")
        if checks.check(table, self.who, "Zero gee", checks.skill_terms(table, self.who, "COOL"), 10).passed:
            table.announce("copes")
        else:
            turns = table.roll(Roll(self.who, "for turns shocked", "1d6")).value
            afflictions.for_turns(table, self.who, SHOCKED, turns)
            table.announce(f"shocked for {count(turns, 'turn')}")
        table.outcome("now adapted" if rolls == ROLLS_TO_ADAPT else f"roll {rolls} of {ROLLS_TO_ADAPT}")


class SpaceSickness(Weightless):
    verb = "space sickness"
    title = "Roll for space sickness"
    help = "Once in a life. Training adds 2; being born in orbit adds 4, and 1 for each 3 years over 17."
    age: Annotated[int, Field(title="Age", ge=1, le=150)] = 25

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return super().offered(table, values) and person(table, values["who"]).stomach == "not yet known"

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return ["age"] if person(table, values["who"]).origin == "orbital" else []

    def run(self, table: Game) -> None:
        sheet = person(table, self.who)
        bonus = {"orbital": 4 + max(0, self.age - 17) // 3, "trained earthsider": 2}.get(sheet.origin)
        table.begin(f"{sheet.ref} finds out how zero gee suits them")
        rolled = table.roll(
            Roll(self.who, "for space sickness", terms=(Term(sheet.origin, bonus),) if bonus else ())
        )
        result = table.chart("space sickness").at(rolled.total).text("Result")
        table.step("Space sickness", rolled.terms, result, about=self.who)
        table.update(self.who, stomach=result)
        table.announce(result)
        if result == "cannot adapt":
            conditions.apply(table, self.who, SPACE_SICK)
        elif result == "queasy":
            weeks = table.roll(Roll(self.who, "for weeks", "1d6/2")).value
            conditions.apply(
                table,
                self.who,
                "Queasy",
                until=conditions.for_turns(table, self.who, weeks * TURNS_IN["weeks"]),
            )
            table.announce(f"for {count(weeks, 'week')}")


ACTIONS = (Brace, StopTumbling, FirstShock, SpaceSickness)
