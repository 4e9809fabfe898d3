"""A dose given by hand, a drug of the GM's own, and waking a sleeper."""

from typing import Annotated

from pydantic import Field

from tracker.core.combat import conditions
from tracker.core.dice.questions import Option
from tracker.core.engine.fields import Pick, Unit, Values
from tracker.core.errors import Refusal
from tracker.core.state.model import Id, Name
from tracker.core.text.references import ref
from tracker.rules.cinematic.actions.readiness import Personal
from tracker.rules.cinematic.mechanics import action_costs as economy
from tracker.rules.cinematic.mechanics import checks, damage, payloads, saves
from tracker.rules.cinematic.mechanics.hits import Tallies
from tracker.rules.cinematic.model.conditions import ASLEEP
from tracker.rules.cinematic.model.game import Game, people, person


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
            damage.conclude(table, tallies, about=self.who)
            return
        less = sheet.skill("Resist Drugs") + 4 * sheet.toxin_binders - self.strength
        save = saves.save_against(table, self.who, f"Save against {self.drug}")
        if saves.roll_saves(table, [save._replace(die_less=less, told="a save")])[0]:
            table.outcome("shrugs it off")
            return
        turns = self.minutes * payloads.TURNS_IN["minutes"] // (2 if sheet.toxin_binders else 1)
        conditions.apply(table, self.who, self.drug, until=conditions.for_turns(table, self.who, turns))
        table.outcome("it takes hold")


def _sleepers(table: Game, values: Values) -> list[Option]:
    return [Option(c.id, c.name) for c in people(table) if c.has(ASLEEP) and c.id != values.get("who")]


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
        economy.spend_action(table, self.who)
        table.begin(f"{ref(self.who)} shakes {ref(self.target)}")
        woken = sleep.tick <= max(1, table.clock.tick)
        if woken:
            conditions.remove(table, self.target, ASLEEP)
        checks.announce(table, "they wake" if woken else "they are too far under")


ACTIONS = (Dose, Wake)
