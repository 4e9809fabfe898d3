"""Radiation: the dose that builds up, and the sickness that it brings."""

import re
from statistics import mean
from typing import Annotated

from pydantic import Field

from tracker.core.combat import conditions
from tracker.core.dice import expression as dice
from tracker.core.dice.questions import Roll
from tracker.core.engine.fields import Values
from tracker.core.engine.rule_tables import ChartRow
from tracker.core.state.condition import Until
from tracker.core.state.model import Id
from tracker.core.text.wording import count
from tracker.rules.cinematic.mechanics import checks, resolution, stats, wounds
from tracker.rules.cinematic.mechanics.base_actions import Personal
from tracker.rules.cinematic.mechanics.hits import Tally
from tracker.rules.cinematic.model.combatant import STATS
from tracker.rules.cinematic.model.conditions import FATAL_DOSE
from tracker.rules.cinematic.model.table import TURNS_IN, Game, people, person

MOST_ROLLS = 24
"""A longer exposure takes the dice's average."""
MOST_RADS = 1_000_000


def _absorb(table: Game, who: Id, rads: float) -> None:
    sheet = person(table, who)
    lifetime, fresh = (min(MOST_RADS, round(old + rads, 4)) for old in (sheet.rads, sheet.fresh_rads))
    table.update(who, rads=lifetime, fresh_rads=fresh)
    table.step(sheet.ref, text=f"{round(rads, 4):g} rads, making {lifetime:g}", about=who)
    for row in table.chart("lifetime rads").rows:
        if sheet.rads < row.whole("From rads") <= lifetime:
            table.outcome(f"{sheet.ref} risks {row.text('Effect')}")


def expose(table: Game, turns: int) -> None:
    """Dose everyone for that many turns. A single turn counts only if the source strikes every turn."""
    row = next(
        (r for r in table.chart("radiation sources").rows if r.text("Source") == table.scene.radiation), None
    )
    living = [sheet for sheet in people(table) if not (stats.dead(sheet) or sheet.out)]
    if row is None or not living or turns == 1 < row.whole("Every (turns)"):
        return
    period, expression = max(1, row.whole("Every (turns)")), dice.parse(row.text("Dice"))
    table.begin(f"Radiation: {table.scene.radiation.lower()}", public=False)
    values = list(range(expression.lowest, expression.highest + 1))
    if turns % period == 0 and turns // period <= MOST_ROLLS:
        values = [
            r.total
            for r in table.roll_all([Roll(None, "for radiation", expression.text)] * (turns // period))
        ]
        table.step("Dice", text=" ".join(map(str, values)))
    for sheet in living:
        stopped = period * max((layer.rad_sp for layer in sheet.armour), default=0)
        _absorb(
            table, sheet.id, turns / period * mean(max(0, v * row.number("Rads ×") - stopped) for v in values)
        )


class Irradiate(Personal):
    verb = "rads"
    words = ("rads",)
    title = "Take a dose of radiation"
    help = "After any shielding. At 50 rads their row offers the roll for sickness."
    shown = "row"
    group = "Wounds"
    rads: Annotated[float, Field(title="Rads", gt=0, le=MOST_RADS)] = 50

    def run(self, table: Game) -> None:
        table.begin(f"{person(table, self.who).ref} is irradiated", public=False)
        _absorb(table, self.who, self.rads)


def _doom(table: Game, who: Id, turns: int) -> None:
    # A condition's end is lost between encounters, so it also keeps the turns left.
    conditions.apply(table, who, FATAL_DOSE, until=Until(tick=table.clock.tick + turns), turns_left=turns)


def count_down(table: Game) -> None:
    """Bring the time left to each fatal dose up to date."""
    for sheet in people(table):
        if (dose := sheet.condition(FATAL_DOSE)) and (dose.until or dose.turns_left > 1):
            _doom(
                table, sheet.id, max(0, dose.until.tick - table.clock.tick) if dose.until else dose.turns_left
            )


def _weaken(table: Game, who: Id, row: ChartRow, tally: Tally) -> None:
    sheet = person(table, who)
    losses = {
        name: int(points) for name, points in re.findall(r"([A-Z]+)\D*?(\d+)", row.text("Lost for good"))
    }
    lowered = {stat: max(1, sheet.base(stat) - losses[stat]) for stat in STATS if stat in losses}
    table.update(who, stats=sheet.stats | lowered)
    conditions.apply(table, who, "Radiation sickness", modifiers={"BODY": row.whole("BODY while ill")})
    tally.notes += ["ill", *(f"{stat} falls to {value}" for stat, value in lowered.items())]


class RadiationSickness(Personal):
    verb = "radiation sickness"
    title = "Roll for radiation sickness"
    help = "For all the rads since they last rolled: lost stats, disease, wounds, and perhaps death."
    shown = "row"
    group = "Wounds"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return super().offered(table, values) and person(table, values["who"]).fresh_rads >= 1

    def run(self, table: Game) -> None:
        sheet, tally = person(table, self.who), Tally()
        row = table.chart("radiation sickness").at(int(sheet.fresh_rads))
        table.update(self.who, fresh_rads=0)
        table.begin(f"{sheet.ref} rolls for radiation sickness", public=False)
        table.step("Dose", text=f"{sheet.fresh_rads:g} rads", about=self.who)
        if checks.chance(table, "Losing stats", row.whole("Stat loss (%)")):
            _weaken(table, self.who, row, tally)
        if checks.chance(table, "Disease", row.whole("Disease (%)")):
            conditions.apply(table, self.who, "Diseased")
            tally.notes.append("diseased")
        harm = table.roll(Roll(None, "radiation damage", row.text("Damage"), kind="damage"))
        if harm.total > 0:
            table.step("Damage", harm.terms, "wounds, ignoring armour", about=self.who)
            wounds.suffer(table, self.who, harm.total, tally)
        odds = row.whole("Death (%)") - (stats.btm(table, sheet) if row.text("BTM helps") == "yes" else 0)
        if checks.chance(table, "Death", odds):
            time = max(0, table.roll(Roll(None, "for time left", row.text("Death within"))).total)
            unit = row.text("Of")
            _doom(table, self.who, max(1, time * TURNS_IN[unit]))
            tally.notes.append(f"will die in {count(time, unit[:-1])}")
        resolution.conclude(table, {self.who: tally}, about=self.who)


ACTIONS = (Irradiate, RadiationSickness)
