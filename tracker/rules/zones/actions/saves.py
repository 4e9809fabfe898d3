"""Death rolls, critical injuries and rolls against stun, when the GM calls for one or it was left owed."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tracker.core.engine.action import Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Values
from tracker.core.errors import Refusal
from tracker.core.state.log import total
from tracker.core.state.model import Name
from tracker.core.text.references import ref
from tracker.rules.zones.actions.checks import Personal
from tracker.rules.zones.mechanics import checks, damage, injuries, stun
from tracker.rules.zones.model.combatant import Person
from tracker.rules.zones.model.conditions import DYING, dead
from tracker.rules.zones.model.table import Game, offered_modifiers, person


class DeathRoll(Personal, Rolling):
    verb = "death roll"
    title = "Death roll"
    help = "Stamina, with no stress dice and no push. A failure kills; three passes make them stable."
    group = "Rolls"
    previewed = True

    @classmethod
    def suits(cls, sheet: Person) -> bool:
        return sheet.has(DYING) and not dead(sheet)

    def preview(self, table: Game) -> Preview:
        terms = injuries.death_pool(person(table, self.who)).terms
        return Preview(
            terms, offered_modifiers(table), f"= {checks.describe(max(1, total(self.adjusted(terms))), 0)}"
        )

    def run(self, table: Game) -> None:
        sheet = person(table, self.who)
        if not sheet.has(DYING):
            table.warn(f"{sheet.ref} is not dying.")
        pool = injuries.death_pool(sheet)
        injuries.roll_for_life(table, [replace(pool, terms=self.adjusted(pool.terms))])


class CriticalInjury(Personal, Rolling):
    verb = "critical"
    title = "Critical injury"
    help = "A D66 on the injury table. A modifier moves the result by that many rows."
    group = "Rolls"
    previewed = True

    def run(self, table: Game) -> None:
        table.begin(f"{person(table, self.who).ref} rolls on the injury table")
        table.outcome(injuries.roll_criticals(table, [self.who], total(self.extra))[self.who].text)


class ResistStun(checks.PoolAction):
    verb = "resist stun"
    words = ("stun",)
    title = "Roll against stun"
    help = "Strength + Stamina + AR, and stress dice. A creature rolls Health + AR."
    group = "Rolls"
    stun: Annotated[int, Field(title="Stun", ge=1, le=99)] = 1
    unarmoured: Annotated[bool, Field(title="Without AR")] = False

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return ["stun", "unarmoured", "stress"]

    def pool(self, table: Game) -> checks.Pool:
        return stun.pool(table, self.who, self.stun, armoured=not self.unarmoured)

    def preview(self, table: Game) -> Preview:
        return self.pool_preview(table)

    def run(self, table: Game) -> None:
        table.begin(f"{ref(self.who)} rolls against stun")
        notes = stun.resist(table, [(self.adjusted_pool(table), self.stun)])
        damage.report(table, notes, {}, named=False)


class NameInjury(Personal):
    verb = "name injury"
    words = ("name",)
    title = "Name an injury"
    undo_label = "naming {who}'s injury"
    help = "For the earliest critical injury that is still only a number."
    group = "Health"
    edit = True
    name: Annotated[Name, Field(title="Injury")]
    fatal: Annotated[str, Pick(lambda table, values: injuries.GRAVITY), Field(title="Outcome")] = "no"

    @classmethod
    def suits(cls, sheet: Person) -> bool:
        return any(injury.unnamed for injury in sheet.injuries)

    def run(self, table: Game) -> None:
        sheet = person(table, self.who)
        if not self.suits(sheet):
            raise Refusal(f"{sheet.ref} has no injury without a name.")
        listing = list(sheet.injuries)
        index = next(index for index, injury in enumerate(listing) if injury.unnamed)
        table.begin(f"{sheet.ref}'s injury is named", public=sheet.player)
        table.announce(self.name)
        listing[index] = listing[index].but(name=self.name, unnamed=False)
        table.update(self.who, injuries=listing)
        injuries.set_gravity(table, self.who, self.fatal)
