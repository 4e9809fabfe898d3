"""Saves that the GM calls for."""

from typing import Annotated

from pydantic import Field

from tracker.core.engine.fields import Values
from tracker.core.state.log import Term
from tracker.core.text.references import ref
from tracker.rules.cinematic.actions.readiness import Personal
from tracker.rules.cinematic.mechanics import saves, stats
from tracker.rules.cinematic.model.combatant import Stat
from tracker.rules.cinematic.model.conditions import STUNNED
from tracker.rules.cinematic.model.game import Game, person

Modifier = Annotated[int, Field(title="Modifier", ge=-30, le=30)]


class StatSave(Personal):
    verb = "save"
    aliases = ("saves",)
    words = ("stat", "modifier")
    title = "Save"
    help = "A d10 under a stat. A 1 always passes and a 10 always fails."
    group = "Rolls"
    stat: Annotated[Stat, Field(title="Stat")] = "BODY"
    modifier: Modifier = 0

    def run(self, table: Game) -> None:
        terms = stats.stat_terms(table, person(table, self.who), self.stat)
        terms += [Term("Modifier", self.modifier)] if self.modifier else []
        table.begin(f"{ref(self.who)} saves against {self.stat}")
        passed = saves.roll_saves(table, [saves.Save(self.who, f"{self.stat} save", tuple(terms))])[0]
        table.outcome("passed" if passed else "failed", told="passed" if passed else "failed")


class StunSave(Personal):
    verb = "stun save"
    words = ("modifier",)
    title = "Stun save"
    help = "Failing stuns them; passing brings round someone who is stunned."
    group = "Rolls"
    modifier: Modifier = 0

    def run(self, table: Game) -> None:
        table.begin(f"{ref(self.who)} makes a stun save")
        save = saves.stun_save(table, self.who, self.modifier)
        fate = saves.settle(table, [save], recovering=table.get(self.who).has(STUNNED)).get(self.who)
        table.outcome(fate or "stays up", told=fate or "stays up")


class DeathSave(Personal):
    verb = "death save"
    title = "Death save"
    group = "Rolls"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return super().offered(table, values) and saves.dying(table, values["who"])

    def run(self, table: Game) -> None:
        if not saves.dying(table, self.who):
            table.warn(f"{ref(self.who)} is not dying.")
        table.begin(f"{ref(self.who)} makes a death save")
        fate = saves.settle(table, [saves.death_save(table, self.who)]).get(self.who)
        table.outcome(fate or "holds on", told=fate or "holds on")


ACTIONS = (StatSave, StunSave, DeathSave)
