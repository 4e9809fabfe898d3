"""Blows in close combat, and the parry and dodge that meet them."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from tracker.core.display import Outcome, Preview
from tracker.core.fields import Values
from tracker.core.log import Term, ref
from tracker.core.questions import Roll
from tracker.rules.cinematic import arms, damage, economy, saves, stats
from tracker.rules.cinematic.arms import BARE_HANDS, Wielded
from tracker.rules.cinematic.attack import Attack, begin_attack, give_away, missed, offered_modifiers
from tracker.rules.cinematic.game import Game, is_person, person
from tracker.rules.cinematic.person import Person
from tracker.rules.cinematic.states import helpless
from tracker.rules.cinematic.vehicles import driving

Guard = Literal["none", "parry", "dodge"]
REACH_METRES = 3
MOST_BLOWS = 5


def _declared_guard(table: Game, target: str | None) -> Guard:
    stance = person(table, target).turn.stance if target and is_person(table, target) else ""
    return stance if stance == "parry" or stance == "dodge" else "none"


class Strike(Attack):
    verb = "strike"
    aliases = ("strikes", "melee")
    title = "Strike"
    help = "A blow with a melee weapon or bare hands."
    key = "S"
    use = "melee"
    guard: Annotated[
        Guard | None,
        Field(title="Met with", description="Undeclared, a parry or dodge costs the defender their action."),
    ] = None

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return super().suggest(table, values) | {"guard": _declared_guard(table, values.get("target"))}

    def guard_of(self, table: Game) -> Guard:
        if self.is_unaware(table) or helpless(table.get(self.target)) or not is_person(table, self.target):
            return "none"
        return self.guard or _declared_guard(table, self.target)

    def defence_terms(self, table: Game) -> list[Term]:
        return super().defence_terms(table) + ([Term("Dodge", 2)] if self.guard_of(table) == "dodge" else [])

    def preview(self, table: Game) -> Preview:
        terms = self.common_terms(table, self.wielded(table))
        summary = self.summary(self.adjusted(terms), self.defence_terms(table))
        return Preview(tuple(terms), offered_modifiers(table, "melee"), summary)

    def run(self, table: Game) -> Outcome:
        held, guard = self.wielded(table), self.guard_of(table)
        terms, defence = self.adjusted(self.common_terms(table, held)), self.defence_terms(table)
        self._warn_if_overreaching(table)
        begin_attack(table, held)
        give_away(table, self.who)
        table.begin(f"{ref(self.who)} strikes at {ref(self.target)}")
        hit = self.hit(table, held, held.weapon.damage, damage_bonuses(table, held))
        if guard != "none":
            self._pay_for_guard(table, guard)
        if guard == "parry" and self._parried(table):
            if not self._lands_on_arm(table, held):
                return Outcome()
            hit = replace(hit, location="left arm")
        elif missed(table, self.exchange(table, held, terms, defence)):
            return Outcome()
        table.outcome("hit", told="a hit")
        outcome = damage.inflict(table, held.user, [hit])
        driving.aftermath(table)
        return outcome

    def _warn_if_overreaching(self, table: Game) -> None:
        metres, attacker = table.measured(self.who, self.target), table.get(self.who)
        if metres is not None and metres > REACH_METRES:
            table.warn(f"{ref(self.target)} is {metres:g} m away, out of reach.")
        if isinstance(attacker, Person) and attacker.turn.used >= MOST_BLOWS:
            table.warn(f"Nobody strikes more than {MOST_BLOWS} times in a turn.")

    def _pay_for_guard(self, table: Game, guard: Guard) -> None:
        turn = person(table, self.target).turn
        declared = turn.stance == guard
        if not declared and (turn.used or turn.spent_on):
            table.warn(f"{ref(self.target)} did not declare a {guard}, and has no action left to give up.")
        if table.clock.started:
            spent_on = turn.spent_on if declared else f"on a {guard}"
            economy.update_turn(table, self.target, defended=True, spent_on=spent_on)
        if declared:
            economy.update_turn(table, self.target, stance="")

    def _parried(self, table: Game) -> bool:
        skill = Term("Martial Arts", person(table, self.target).skill("Martial Arts"))
        passed = bool(saves.roll_saves(table, [saves.Save(self.target, "Parry", (skill,))])[0])
        if passed:
            table.outcome("parried", told="parried")
        return passed

    def _lands_on_arm(self, table: Game, blow: Wielded) -> bool:
        """A bare arm stops a fist but takes a weapon's damage. A blade may shatter."""
        guard = arms.within_reach(table, self.target)[0]
        if guard.weapon is BARE_HANDS or guard.weapon.broken:
            return blow.weapon is not BARE_HANDS
        if guard.weapon.damage_type == "edged":
            die = table.roll(
                Roll(self.target, "for the blade", kind="save", hint="It shatters on a 1.")
            ).value
            table.step(guard.weapon.name, text=f"d10 {die}: {'shatters' if die == 1 else 'holds'}")
            if die == 1:
                arms.update_weapon(table, guard, broken=True)
                table.outcome(f"the {guard.weapon.name} shatters", told="the blade shatters")
        return False


def damage_bonuses(table: Game, held: Wielded) -> tuple[Term, ...]:
    """BODY's, and Martial Arts in full for bare hands or halved with a weapon."""
    user = table.get(held.user)
    if not isinstance(user, Person):
        return ()
    art = next((term.value for term in arms.prime_terms(table, held) if term.name == "Martial Arts"), 0)
    terms = (
        Term("BODY", stats.damage_bonus(table, user)),
        Term("Martial Arts", art if held.weapon is BARE_HANDS else art // 2),
    )
    return tuple(term for term in terms if term.value)


ACTIONS = (Strike,)
