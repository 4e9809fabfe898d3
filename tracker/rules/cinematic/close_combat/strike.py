"""Blows in close combat, and the parry and dodge that meet them."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from tracker.core.actions.common import without
from tracker.core.dice.questions import Roll
from tracker.core.engine.display import Outcome, Preview
from tracker.core.engine.fields import Rare, Values
from tracker.core.state.log import Term
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import action_costs, cover, damage, ranges, saves, stats, weapons
from tracker.rules.cinematic.mechanics.attack import (
    Attack,
    Exchange,
    begin_attack,
    begin_entry,
    give_away,
    missed,
    offered_modifiers,
)
from tracker.rules.cinematic.mechanics.base_actions import Personal
from tracker.rules.cinematic.mechanics.hits import Hit, with_damage_stated
from tracker.rules.cinematic.mechanics.weapons import BARE_HANDS, Wielded
from tracker.rules.cinematic.model.combatant import BRAWLING, MARTIAL_ARTS, Move, Person, Stance
from tracker.rules.cinematic.model.conditions import defenceless
from tracker.rules.cinematic.model.gear import WEAPON_SDP
from tracker.rules.cinematic.model.table import Game, is_person, person

Guard = Literal["none", "parry", "dodge"]
MOST_BLOWS = 5


def _declared_guard(table: Game, target: str | None) -> Guard:
    stance = person(table, target).turn.stance if target and is_person(table, target) else ""
    return stance if stance == "parry" or stance == "dodge" else "none"


class Strike(Attack):
    verb = "strike"
    aliases: ClassVar[tuple[str, ...]] = ("strikes", "melee")
    title = "Strike"
    help = "A blow with a melee weapon or bare hands."
    key = "S"
    use = "melee"
    move: ClassVar[Move] = "strike"
    doing: ClassVar[str] = "strikes at"
    blow: ClassVar[bool] = True
    """False for a move that grips or trips, and does no damage to what parries it."""
    skill: Annotated[
        Literal["Martial Arts", "Brawling"] | None,
        Rare(),
        Field(title="Skill", description="For bare hands. Only Martial Arts adds to the damage."),
    ] = None
    guard: Annotated[
        Guard | None,
        Field(title="Met with", description="Undeclared, a parry or dodge costs the defender their action."),
    ] = None

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        usual: dict[str, Any] = {"guard": _declared_guard(table, values.get("target"))}
        if is_person(table, who := values["who"]):
            schooled = weapons.uses_martial_arts(table, person(table, who), weapons.bare_hands(who))
            usual["skill"] = MARTIAL_ARTS if schooled else BRAWLING
        return super().suggest(table, values) | usual

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        schooled = is_person(table, values["who"]) and person(table, values["who"]).skill(MARTIAL_ARTS)
        armed = cls.move == "strike" and weapons.in_hand(table, values) is not BARE_HANDS
        return without(super().asks(table, values), skill=armed or not schooled)

    def wielded(self, table: Game) -> Wielded:
        return super().wielded(table)._replace(skill=self.skill or "")

    def guard_of(self, table: Game) -> Guard:
        if self.is_unaware(table) or defenceless(table.get(self.target)) or not is_person(table, self.target):
            return "none"
        return self.guard or _declared_guard(table, self.target)

    def defence_terms(self, table: Game) -> list[Term]:
        dodge = [Term("Dodge", 2), *stats.style_terms(table.get(self.target), "dodge")]
        return super().defence_terms(table) + (dodge if self.guard_of(table) == "dodge" else [])

    def common_terms(self, table: Game, held: Wielded) -> list[Term]:
        schooled = held.weapon is BARE_HANDS or held.weapon.skill == MARTIAL_ARTS
        style = stats.style_terms(table.get(held.user), self.move) if schooled else []
        return super().common_terms(table, held) + style

    def hit(self, table: Game, held: Wielded, exchange: Exchange | None = None) -> Hit:
        return super().hit(table, held, exchange)._replace(bonus=damage_bonuses(table, held))

    def pay(self, table: Game, held: Wielded) -> None:
        begin_attack(table, held, off=self.off)

    def preview(self, table: Game) -> Preview:
        held = self.wielded(table)
        terms = self.common_terms(table, held)
        summary = self.summary(self.adjusted(terms), self.defence_terms(table))
        return Preview(
            tuple(terms), offered_modifiers(table, "melee"), self.with_protection(table, held, summary)
        )

    def run(self, table: Game) -> Outcome:
        held, guard = self.wielded(table), self.guard_of(table)
        terms, defence = self.adjusted(self.common_terms(table, held)), self.defence_terms(table)
        self.check_reach(table, held)
        self.pay(table, held)
        give_away(table, self.who)
        bare = " with bare hands" if held.weapon is BARE_HANDS and self.move == "strike" else ""
        begin_entry(table, held, f"{ref(self.who)} {self.doing} {ref(self.target)}{bare}")
        if guard != "none":
            self._pay_for_guard(table, guard)
        if guard == "parry" and self._parried(table):
            past = self._past_the_parry(table, held) if self.blow else None
            if past is None:
                return Outcome()
            table.announce("the arm takes it")
            return self.wound(table, held, past)
        exchange = self.exchange(table, held, terms, defence)
        if missed(table, exchange):
            return Outcome()
        if not self.blow and (around := cover.vehicle_met(table, self.hit(table, held))):
            table.announce(f"stopped by {around.ref}")
            return Outcome()
        return self.land(table, held, exchange)

    def land(self, table: Game, held: Wielded, exchange: Exchange) -> Outcome:
        table.outcome("hit", told="a hit")
        return self.wound(table, held, self.hit(table, held, exchange))

    def wound(
        self, table: Game, held: Wielded, hit: Hit, stun_modifier: int = 0, jolts: bool = False
    ) -> Outcome:
        """Deal the hit. With `jolts`, the target makes a stun save even if armour stops it."""
        dealt = damage.ActionDamage(table, held.user, about=self.target)
        dealt.land([hit], stun_modifier=stun_modifier, jolts=jolts)
        if held.weapon.special == "improvised":
            _batter(table, held, dealt.tallies[self.target].rolled)
        return dealt.finish()

    def check_reach(self, table: Game, held: Wielded) -> None:
        ranges.warn_if_out_of_reach(table, self.who, self.target)
        if around := cover.vehicle_met(table, self.hit(table, held)):
            table.warn(
                f"{ref(self.target)} is inside {around.ref}, which takes the blow unless they are exposed."
            )
        attacker = table.get(self.who)
        if isinstance(attacker, Person) and attacker.turn.used >= MOST_BLOWS:
            table.warn(f"Nobody strikes more than {MOST_BLOWS} times in a turn.")

    def _pay_for_guard(self, table: Game, guard: Guard) -> None:
        turn = person(table, self.target).turn
        declared = turn.stance == guard
        if not declared and (turn.used or turn.spent_on):
            table.warn(f"{ref(self.target)} did not declare a {guard}, and has no action left to give up.")
        if table.clock.started:
            spent_on = turn.spent_on if declared else f"on a {guard}"
            action_costs.update_turn(table, self.target, defended=True, spent_on=spent_on)
        if declared:
            action_costs.update_turn(table, self.target, stance="")

    def _parried(self, table: Game) -> bool:
        sheet = person(table, self.target)
        skill = (
            *stats.skill_terms(sheet, stats.unarmed_skill(table, sheet)),
            *stats.style_terms(sheet, "parry"),
        )
        passed = bool(saves.roll_saves(table, [saves.Save(self.target, "Parry", skill)])[0])
        if passed:
            table.announce("parried")
        return passed

    def _past_the_parry(self, table: Game, blow: Wielded) -> Hit | None:
        """The hit that is left after a parry, if any. A blade stops it all; another weapon up to its SDP."""
        guard = weapons.within_reach(table, self.target)[0]
        hit = self.hit(table, blow)._replace(location="left arm")
        if guard.weapon is BARE_HANDS or guard.weapon.broken or guard.owner != self.target:
            return hit
        if guard.weapon.damage_type == "edged" and guard.weapon.special != "improvised":
            _test_blade(table, guard)
            return None
        hit = with_damage_stated(table, hit)
        rolled = table.roll(Roll(blow.user, "damage", hit.dice, kind="damage", terms=hit.bonus))
        table.step(
            guard.weapon.name, rolled.terms, f"takes the blow, on {WEAPON_SDP - guard.weapon.damaged} SDP"
        )
        rest = _batter(table, guard, max(0, rolled.total))
        return hit._replace(dice=str(rest), bonus=()) if rest else None


def _test_blade(table: Game, blade: Wielded) -> None:
    worst = 4 if blade.weapon.special == "mono" else 1
    hint = "It shatters on a 1." if worst == 1 else f"It shatters on 1 to {worst}."
    die = table.roll(Roll(blade.user, "for the blade", kind="save", hint=hint)).value
    table.step(blade.weapon.name, text=f"d10 {die}: {'shatters' if die <= worst else 'holds'}")
    if die <= worst:
        weapons.update_weapon(table, blade, broken=True)
        table.outcome(f"the {blade.weapon.name} shatters", told="the blade shatters")


def _batter(table: Game, held: Wielded, points: int) -> int:
    """Damage a weapon that parries, or an improvised one that hits. Returns what it could not absorb."""
    lost = held.weapon.damaged + points
    weapons.update_weapon(table, held, damaged=min(WEAPON_SDP, lost), broken=lost >= WEAPON_SDP)
    if lost >= WEAPON_SDP:
        table.announce(f"the {held.weapon.name} breaks")
    return max(0, lost - WEAPON_SDP)


def damage_bonuses(table: Game, held: Wielded) -> tuple[Term, ...]:
    """Melee damage bonuses: from BODY, and from Martial Arts, which a weapon halves."""
    user = table.get(held.user)
    if not isinstance(user, Person):
        return ()
    art = user.skill(MARTIAL_ARTS) if weapons.uses_martial_arts(table, user, held) else 0
    terms = (
        Term("BODY", stats.damage_bonus(table, user)),
        Term(MARTIAL_ARTS, art) if held.weapon is BARE_HANDS else Term(f"half of {MARTIAL_ARTS}", art // 2),
    )
    return tuple(term for term in terms if term.value)


class Ready(Personal):
    stance: ClassVar[Stance]
    group = "Defence"

    def run(self, table: Game) -> None:
        action_costs.warn_if_unable(table, self.who, any_time=True)
        action_costs.update_turn(table, self.who, stance=self.stance)
        table.begin(f"{ref(self.who)} is ready to {self.stance}")


class Parry(Ready):
    verb = "parry"
    aliases = ("parries",)
    title = "Ready a parry"
    help = "Meets one blow in this turn with a save under Martial Arts or Brawling. Later actions take −3."
    stance = "parry"


class Dodge(Ready):
    verb = "dodge"
    aliases = ("dodges",)
    title = "Ready a dodge"
    help = "Adds 2 to the defence against one blow in this turn. Later actions then take −3."
    stance = "dodge"
