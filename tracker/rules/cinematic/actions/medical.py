"""Taking a hit or a dose, healing, first aid, and waking a sleeper."""

from typing import Annotated, Any, Literal

from pydantic import Field

from tracker.core.actions.common import BaseHeal, BaseTakeHit, without
from tracker.core.combat import conditions
from tracker.core.dice.expression import DiceText
from tracker.core.dice.questions import Option
from tracker.core.engine.fields import Pick, Rare, Unit, Values
from tracker.core.errors import Refusal
from tracker.core.state.log import Term
from tracker.core.state.model import Id, Name
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.cinematic.mechanics import (
    action_costs,
    afflictions,
    checks,
    collisions,
    damage,
    healing,
    locations,
    payloads,
    ranges,
    resolution,
    saves,
)
from tracker.rules.cinematic.mechanics.base_actions import Check, Personal, others_who
from tracker.rules.cinematic.mechanics.cover import cover_from
from tracker.rules.cinematic.mechanics.hits import NO_ARMOUR, Hit, Tallies
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.conditions import ASLEEP, STABLE
from tracker.rules.cinematic.model.gear import DamageType
from tracker.rules.cinematic.model.table import TURNS_IN, Game, is_person, person
from tracker.rules.cinematic.model.vehicle import Facing

MEDICAL_SKILLS = ("First Aid", "Medical Tech")


def _meets_cover(table: Game, who: Id, unarmoured: bool) -> bool:
    """Whether the hit meets their cover. One that ignores armour, such as a poison, ignores cover too."""
    return not unarmoured and cover_from(table, who, None) is not None


class TakeHit(BaseTakeHit):
    words = ("damage", "location", "type", "facing")
    help = "Damage before cover and armour, as a number or dice. With no location, one is rolled."

    damage: Annotated[DiceText, Field(title="Damage")]
    location: Annotated[
        str | None,
        Pick(lambda table, values: locations.options(table, values["who"]), synonyms=locations.SYNONYMS),
        Field(title="Location"),
    ] = None
    type: Annotated[
        Literal[DamageType, "stun"], Field(title="Type", description="Stun counts only towards stun saves.")
    ] = "ballistic"
    facing: Annotated[Facing, Field(title="Facing")] = "front"
    ap: Annotated[bool, Rare(), Field(title="Armour-piercing")] = False
    cover: Annotated[bool | None, Field(title="Through their cover")] = None
    unarmoured: Annotated[bool, Rare(), Field(title="Ignores armour")] = False

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        sheet = table.get(values["who"])
        human = isinstance(sheet, Person)
        protected = sheet.cover or sheet.aboard
        return without(
            super().asks(table, values),
            facing=human and not sheet.aboard,
            type=not human,
            cover=not protected,
        )

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"cover": _meets_cover(table, values["who"], bool(values.get("unarmoured")))}

    def run(self, table: Game) -> None:
        self.refuse_negative(self.damage)
        location, stun = locations.check(table, self.who, self.location), self.type == "stun"
        if stun and not is_person(table, self.who):
            raise Refusal(f"{ref(self.who)} is a vehicle, and stun damage is for people.")
        self.begin_entry(table)
        hit = Hit(
            self.who,
            self.damage,
            "blunt" if self.type == "stun" else self.type,
            self.ap,
            location,
            self.facing,
            cover=_meets_cover(table, self.who, self.unarmoured) if self.cover is None else self.cover,
            vehicle=None if self.cover else False,
            sp_less=NO_ARMOUR if self.unarmoured else 0,
            stun_only=stun,
        )
        damage.deal(table, None, [hit], about=self.who)


class Heal(Personal, BaseHeal):
    words = ("wounds",)
    wounds: Annotated[int, Field(title="Wounds healed", ge=1, le=9999)] = 1

    def run(self, table: Game) -> None:
        sheet = person(table, self.who)
        left = max(0, sheet.wounds - self.wounds)
        table.put(healing.down_to(table, sheet, left))
        table.begin(f"{sheet.ref} is healed")
        table.outcome(count(sheet.wounds - left, "wound"))


_dying = others_who(lambda table, sheet: saves.dying(table, sheet.id))


class Stabilise(Check):
    verb = "stabilise"
    aliases = ("stabilises", "stabilize")
    words = ("target",)
    title = "Stabilise"
    help = "First aid: TECH and a medical skill against the wounds. It ends their death saves."
    group = "Wounds"
    hints = (Term("Ambulance", 3), Term("Life support", 3), Term("Hospital", 5))
    target: Annotated[Id, Pick(_dying, combatants=True), Field(title="Patient")]

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return is_person(table, values["who"]) and bool(_dying(table, values))

    def terms(self, table: Game) -> list[Term]:
        skill = max(MEDICAL_SKILLS, key=person(table, self.who).skill)
        return checks.action_terms(table, self.who, "TECH", skill)

    def needs(self, table: Game) -> int:
        return person(table, self.target).wounds

    def run(self, table: Game) -> None:
        if self.target == self.who or not saves.dying(table, self.target):
            raise Refusal("Only someone else, who is making death saves, can be stabilised.")
        ranges.warn_if_out_of_reach(table, self.who, self.target)
        terms, patient = self.adjusted(self.terms(table)), person(table, self.target)
        action_costs.spend_action(table, self.who)
        table.begin(f"{ref(self.who)} tries to stabilise {patient.ref}")
        passed = checks.check(table, self.who, "Stabilising", terms, patient.wounds).passed
        if passed:
            conditions.apply(table, self.target, STABLE)
        table.announce("stabilised" if passed else "failed")


def _listed(table: Game, values: Values) -> list[Option]:
    return [Option(row.text("Payload"), row.text("Payload")) for row in table.chart("payloads").rows]


def _is_listed(table: Game, drug: str) -> bool:
    return any(option.value.casefold() == drug.casefold() for option in _listed(table, {}))


class Dose(Personal):
    verb = "dosed"
    words = ("drug",)
    title = "Take a dose"
    help = "A listed payload, or type any other drug: a failed save makes it a condition."
    shown = "row"
    group = "Wounds"
    drug: Annotated[Name, Pick(_listed, free=True), Field(title="Drug", max_length=60)] = "sleep"
    strength: Annotated[int, Field(title="Strength", description="Added to the die.", ge=0, le=20)] = 2
    minutes: Annotated[int, Unit("min"), Field(title="Lasts", ge=1, le=100_000)] = 10

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return ["drug"] if _is_listed(table, values.get("drug") or "") else ["drug", "strength", "minutes"]

    def run(self, table: Game) -> None:
        sheet = person(table, self.who)
        table.begin(f"{sheet.ref} gets a dose of {self.drug}", public=False)
        if _is_listed(table, self.drug):
            tallies: Tallies = {}
            payloads.deliver(table, [self.who], self.drug, tallies, dart=True)
            resolution.conclude(table, tallies, about=self.who)
            collisions.aftermath(table)
            return
        less = sheet.skill("Resist Drugs") + (4 if sheet.toxin_binders else 0) - self.strength
        save = saves.save_against(table, self.who, f"Save against {self.drug}")
        if saves.roll_saves(table, [save._replace(die_less=less, told="a save")])[0]:
            table.outcome("shrugs it off")
            return
        turns = self.minutes * TURNS_IN["minutes"] // (2 if sheet.toxin_binders else 1)
        afflictions.for_turns(table, self.who, self.drug, turns)
        table.outcome("it takes hold")


_sleepers = others_who(lambda table, sheet: sheet.has(ASLEEP))


class Wake(Personal):
    verb = "wake"
    aliases = ("wakes",)
    words = ("target",)
    title = "Wake a sleeper"
    help = "Someone drugged to sleep cannot be woken for the first half of the time."
    group = "Wounds"
    target: Annotated[Id, Pick(_sleepers, combatants=True), Field(title="Sleeper")]

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return super().offered(table, values) and bool(_sleepers(table, values))

    def run(self, table: Game) -> None:
        sleep = table.get(self.target).condition(ASLEEP)
        if sleep is None:
            raise Refusal(f"{ref(self.target)} is not asleep.")
        ranges.warn_if_out_of_reach(table, self.who, self.target)
        action_costs.spend_action(table, self.who)
        table.begin(f"{ref(self.who)} shakes {ref(self.target)}")
        woken = sleep.tick <= max(1, table.clock.tick)
        if woken:
            conditions.remove(table, self.target, ASLEEP)
        table.announce("they wake" if woken else "they are too far under")
