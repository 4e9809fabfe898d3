"""One check for everything between fights. The presets are rows of a table that the GM can add to."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.combat import conditions
from tracker.core.dice.questions import Option, Roll
from tracker.core.engine.action import Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Unit, Values
from tracker.core.engine.rule_tables import ChartRow
from tracker.core.errors import Refusal
from tracker.core.state.log import Term, total
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.cinematic.mechanics import checks, stats, weapons
from tracker.rules.cinematic.mechanics.base_actions import Personal, rows_of
from tracker.rules.cinematic.model.combatant import STATS
from tracker.rules.cinematic.model.table import Game, person

_ASKS = {"skill": ["difficulty"], "chance": ["chance", "maintained"], "cost": ["price", "labour"]}
_STEP = 5


def _weapons(table: Game, values: Values) -> list[Option]:
    return [
        Option(h.key, h.key)
        for h in weapons.within_reach(table, values["who"])
        if h.weapon is not weapons.BARE_HANDS
    ]


def _row(table: Game, values: Values) -> ChartRow:
    rows = table.chart("errands").rows
    return next((row for row in rows if row.text("Check") == values.get("what")), rows[0])


class Errand(Personal, Rolling):
    verb = "errand"
    words = ("what", "difficulty")
    title = "Check between fights"
    help = "Searches, malfunctions, repairs and their cost, requisitions, addictions and street deals."
    group = "Rolls"
    what: Annotated[str, Pick(rows_of("errands")), Field(title="Check")]
    difficulty: Annotated[
        int | None,
        Field(title="Difficulty", description="Type it where the rules give none.", ge=0, le=100),
    ] = None
    chance: Annotated[int | None, Unit("%"), Field(title="Chance of failing", ge=0, le=100)] = None
    item: Annotated[str | None, Pick(_weapons), Field(title="Weapon")] = None
    maintained: Annotated[bool, Field(title="Well maintained", description="Halves the chance.")] = False
    price: Annotated[int, Field(title="Price when new", ge=0, le=1_000_000_000)] = 1000
    labour: Annotated[int, Unit("% of parts"), Field(title="Labour", ge=0, le=500)] = 100

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        row = _row(table, values)
        item = ["item"] if row.text("Effect") in ("breaks", "mends") else []
        return ["what", *_ASKS[row.text("Roll")], *item]

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return dict.fromkeys(("difficulty", "chance"), _row(table, values).cells["Difficulty"])

    def _number(self, row: ChartRow) -> int:
        what, typed = (
            ("chance", self.chance) if row.text("Roll") == "chance" else ("difficulty", self.difficulty)
        )
        if typed is None and row.cells["Difficulty"] is None:
            raise Refusal(f"The rules give no {what} for this. Type one.")
        return row.whole("Difficulty") if typed is None else typed

    def _terms(self, table: Game, row: ChartRow) -> list[Term]:
        sheet, skill = person(table, self.who), row.text("Skill")
        stat = next((stat for stat in STATS if stat == row.text("Stat")), None)
        terms = checks.skill_terms(table, self.who, stat, skill) if stat else stats.skill_terms(sheet, skill)
        helpful = max(map(str.strip, row.text("Plus the best of").split(",")), key=sheet.skill)
        return terms + (stats.skill_terms(sheet, helpful) if sheet.skill(helpful) else [])

    def preview(self, table: Game) -> Preview:
        row = table.chart("errands").named(self.what)
        if row.text("Roll") == "cost":
            return Preview(summary=f"Parts cost {row.text('Dice')}% of the price")
        if row.text("Roll") == "chance":
            return Preview(
                summary=f"{self._number(row) // (2 if self.maintained else 1)}% that {row.text('If failed')}"
            )
        terms = self._terms(table, row)
        return Preview(tuple(terms), summary=f"= {total(self.adjusted(terms))} against {self._number(row)}")

    def run(self, table: Game) -> None:
        row, margin = table.chart("errands").named(self.what), 0
        table.begin(f"{ref(self.who)}: {row.text('Check')}", public=table.get(self.who).player)
        if row.text("Roll") == "cost":
            self._price(table, row)
            return
        if row.text("Roll") == "chance":
            passed = not checks.chance(table, "Failure", self._number(row) // (2 if self.maintained else 1))
        else:
            checked = checks.check(
                table, self.who, "Check", self.adjusted(self._terms(table, row)), self._number(row)
            )
            passed, margin = checked.passed, checked.margin
        table.announce(row.text("If passed" if passed else "If failed") or ("passed" if passed else "failed"))
        self._take_effect(table, row.text("Effect"), passed, margin)

    def _price(self, table: Game, row: ChartRow) -> None:
        rolled = table.roll(Roll(None, "for the per cent", row.text("Dice") or "0"))
        parts = self.price * rolled.total // 100
        labour = parts * self.labour // 100
        table.step("Parts", rolled.terms, f"per cent of {self.price:,}", about=self.who)
        table.announce(f"{parts:,} for parts and {labour:,} for labour, {parts + labour:,} in all")

    def _take_effect(self, table: Game, effect: str, passed: bool, margin: int) -> None:
        held = weapons.find(table, self.who, self.item)
        if held and (effect, passed) == ("breaks", False):
            weapons.update_weapon(table, held, broken=True)
        elif held and (effect, passed) == ("mends", True):
            weapons.update_weapon(table, held, broken=False, damaged=0, fault="none")
        elif (effect, passed) == ("hooks", False):
            conditions.apply(table, self.who, "Hooked")
        elif effect == "quicker" and margin >= _STEP:
            table.announce(f"{count(margin // _STEP, 'step')} quicker")
