"""Taking a hit, first aid, rallying, calming, Stress and rest."""

from typing import Annotated, ClassVar

from pydantic import Field

from tracker.core.actions.common import BaseTakeHit
from tracker.core.combat import bookkeeping, conditions
from tracker.core.dice.questions import Option
from tracker.core.engine.fields import Pick, Rare, Values
from tracker.core.errors import Refusal
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.zones.actions.checks import Check, Personal
from tracker.rules.zones.mechanics import action_costs, damage, injuries, ranges, stress
from tracker.rules.zones.model.combatant import Person
from tracker.rules.zones.model.conditions import DYING, LOSES_TURN, can_be_hurt, dead, panicking, responses
from tracker.rules.zones.model.gear import Ap, Band, Rating, Stun
from tracker.rules.zones.model.table import Game, person, person_or_none


class TakeHit(BaseTakeHit):
    words = ("damage",)
    help = "Damage before armour, from any source."
    group = "Health"
    damage: Annotated[Rating, Field(title="Damage")] = 0
    ap: Ap = 0
    stun: Stun = 0
    fire: Annotated[bool, Rare(), Field(title="From fire")] = False

    def run(self, table: Game) -> None:
        if not (self.damage or self.stun):
            raise Refusal("A hit needs some damage or some Stun.")
        self.begin_entry(table)
        damage.inflict(
            table, [damage.Hit(self.who, self.damage, self.ap, self.stun, fiery=self.fire, within=True)]
        )


def _others(table: Game, values: Values) -> list[Person]:
    living = (c for c in table.everyone() if isinstance(c, Person) and can_be_hurt(c))
    return [c for c in living if c.id != values.get("who")]


def _patients(table: Game, values: Values) -> list[Option]:
    """Those who can be helped, the worst off first."""
    ranked = sorted(_others(table, values), key=lambda c: (not c.has(DYING), c.health > 0, not panicking(c)))
    return [Option(c.id, c.name) for c in ranked]


def _get_up(table: Game, who: Id, health: int) -> None:
    sheet = table.get(who)
    healed = injuries.at_health(sheet, sheet.health + health)
    if bookkeeping.record(
        table, who, or_tell=f"{health} Health to mark", damage=healed.damage, out=healed.out
    ):
        table.step(sheet.ref, text=f"Health {sheet.health} → {healed.health}", about=who)
        table.outcome(f"{healed.health - sheet.health} Health back", told="it helps")


class Care(Check):
    skill: ClassVar[str] = "Command"
    cost: ClassVar[action_costs.Cost] = "slow"
    within: ClassVar[Band] = "short"
    doing: ClassVar[str]
    needless: ClassVar[str] = "is not broken"
    words = ("target",)
    group = "Helping"
    target: Annotated[Id, Pick(_patients, combatants=True), Field(title="Target")]

    @classmethod
    def needed_by(cls, sheet: Person) -> bool:
        return not sheet.health

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(person_or_none(table, values["who"])) and any(map(cls.needed_by, _others(table, values)))

    def skill_name(self) -> str:
        return self.skill

    def take_effect(self, table: Game, successes: int) -> None:
        _get_up(table, self.target, successes)

    def run(self, table: Game) -> None:
        carer, patient = person(table, self.who), person(table, self.target)
        if dead(patient):
            raise Refusal(f"{patient.ref} is dead.")
        if not self.needed_by(patient):
            table.warn(f"{patient.ref} {self.needless}.")
        if ranges.bands_beyond(ranges.known_band(table, self.who, self.target) or self.within, self.within):
            table.warn(f"{patient.ref} is not within {self.within.capitalize()} range.")
        if self.within != "extreme":
            ranges.warn_if_walled_off(table, self.who, self.target)
        action_costs.spend(table, self.who, self.cost)
        table.begin(f"{carer.ref} {self.doing} {patient.ref}")
        thrown = self.roll(table)
        if thrown.successes:
            self.take_effect(table, thrown.successes)
        else:
            table.announce("no use")
        stress.report_response(table, self.who, thrown.response)


class FirstAid(Care):
    verb = "first aid"
    aliases = ("aid", "heal")
    title = "First aid"
    help = "Slow, and Adjacent. Each success gives the broken 1 Health; any success saves the dying."
    skill = "Medical Aid"
    within = "adjacent"
    doing = "gives first aid to"

    @classmethod
    def needed_by(cls, sheet: Person) -> bool:
        return not sheet.health or sheet.has(DYING)

    def take_effect(self, table: Game, successes: int) -> None:
        _get_up(table, self.target, successes)
        if table.get(self.target).has(DYING):
            injuries.stabilise(table, self.target)
            table.announce("stable")


class Rally(Care):
    verb = "rally"
    aliases = ("rallies",)
    title = "Rally"
    help = "Quick, in the same zone. Each success on Command gives the broken 1 Health."
    cost = "quick"
    doing = "rallies"


class Calm(Care):
    verb = "calm"
    aliases = ("calms",)
    title = "Stop a panic"
    help = "Slow. A success on Command ends it."
    within = "extreme"
    doing = "talks down"
    needless = "is not panicking"

    @classmethod
    def needed_by(cls, sheet: Person) -> bool:
        return panicking(sheet)

    def take_effect(self, table: Game, successes: int) -> None:
        stress.end_panic(table, self.target)
        conditions.remove(table, self.target, LOSES_TURN)
        table.announce("the panic ends")


class GainStress(Personal):
    verb = "stress"
    words = ("amount",)
    title = "Add Stress"
    undo_label = "{who}'s Stress"
    help = "For fatigue and horrors. A negative number takes it away."
    shown = "row"
    group = "Health"
    edit = True
    amount: Annotated[int, Field(title="Stress", ge=-30, le=30)] = 1

    def run(self, table: Game) -> None:
        if self.amount > 0 and stress.shakeable(table, self.who) is None:
            raise Refusal(f"{ref(self.who)} cannot gain Stress: creatures, androids and the broken never do.")
        table.begin(f"{person(table, self.who).ref} {'gains' if self.amount > 0 else 'sheds'} Stress")
        stress.gain(table, self.who, self.amount, "at the GM's word")


class Rest(Personal):
    verb = "rest"
    aliases = ("rests",)
    title = "Rest"
    help = (
        "5 to 10 safe minutes: 1 Stress and one Stress Response go, panic ends, and the broken get 1 Health."
    )
    shown = "row"
    group = "Health"

    def run(self, table: Game) -> None:
        sheet = person(table, self.who)
        if dead(sheet):
            raise Refusal(f"{sheet.ref} is dead.")
        table.begin(f"{sheet.ref} rests")
        stress.gain(table, self.who, -1, "for resting")
        stress.end_panic(table, self.who)
        if held := [Option(name, name) for name in responses(sheet)]:
            shed = table.choose(self.who, f"Which Stress Response does {sheet.ref} shake off?", held)
            conditions.remove(table, self.who, shed)
            table.outcome(f"{shed} ends")
        if not sheet.health:
            _get_up(table, self.who, 1)
