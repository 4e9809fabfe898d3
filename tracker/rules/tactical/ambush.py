"""An ambush: one roll for how well it is laid, and one for each victim to notice it."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from tracker.core.combat import conditions
from tracker.core.combat.areas import names_or_nobody
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Pick, Rare, Values
from tracker.core.errors import Refusal
from tracker.rules.tactical.mechanics import checks
from tracker.rules.tactical.model.combatant import Person
from tracker.rules.tactical.model.conditions import SURPRISED
from tracker.rules.tactical.model.table import Game

SKILLS = ("Stealth", "Subterfuge")


def _sides(table: Game, values: Values) -> list[Option]:
    return [Option(side, side) for side in dict.fromkeys(c.side for c in table.fighting())]


class Ambush(Action):
    verb = "ambush"
    words = ("side", "level")
    title = "Ambush"
    help = "The best Stealth or Subterfuge sets a level. Victims who do not notice lose their first turn."
    shown = "fight"
    side: Annotated[str, Pick(_sides), Field(title="Laid by")]
    level: Annotated[
        int | None, Rare(), Field(title="Level", description="1 to 5. Blank to roll for it.", ge=1, le=5)
    ] = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return len(_sides(table, values)) > 1

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return next(({"side": c.side} for c in table.fighting() if c.hidden), {})

    def run(self, table: Game) -> None:
        ambushers = [c for c in table.fighting() if c.side == self.side]
        victims = [c.id for c in table.fighting() if c.side != self.side]
        if not (ambushers and victims):
            raise Refusal("An ambush needs someone to lay it, and someone on another side.")
        if table.clock.started:
            table.warn("The fight has already started.")
        table.begin(f"Ambush by {self.side}", public=any(c.player for c in ambushers))
        level = self.level or self._laid(table, ambushers)
        quality = (row.text("Quality") for row in table.chart("ambush").rows if row.whole("Level") == level)
        table.outcome(", ".join([f"level {level}", *list(quality)[:1]]))
        noticing = [
            checks.standard(table, who, "Notice an ambush", "to notice the ambush") for who in victims
        ]
        results = checks.make_all(
            table, [replace(check.plus(checks.harder("Ambush", level)), kind="save") for check in noticing]
        )
        surprised = [who for who, result in zip(victims, results, strict=True) if not result.passed]
        for who in surprised:
            conditions.apply(table, who, SURPRISED, until=conditions.until_turn_of(table, who, "end"))
        verdict = f"{names_or_nobody(surprised)} surprised"
        table.announce(verdict)

    @staticmethod
    def _laid(table: Game, ambushers: list[Person]) -> int:
        leader, skill = max(
            ((c, s) for c in ambushers for s in SKILLS), key=lambda pair: pair[0].rank(pair[1])
        )
        check = checks.standard(table, leader.id, "Lay an ambush", "to lay the ambush")
        check = replace(
            check, name=leader.ref, skill=skill, modifiers=checks.own_modifiers(table, leader.id, skill)
        )
        return table.chart("ambush").at(checks.make(table, check).margin).whole("Level")


ACTIONS = (Ambush,)
