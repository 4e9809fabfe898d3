"""Running with no map, terrain, climbing and falling."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.combat.movement import free_spot, walk
from tracker.core.dice.questions import Roll
from tracker.core.engine.action import Action, Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Unit, Values
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import action_costs, armour, checks, resolution, stats, wounds
from tracker.rules.cinematic.mechanics import movement as pace
from tracker.rules.cinematic.mechanics.base_actions import Difficulty, Personal, rows_of
from tracker.rules.cinematic.mechanics.hits import Tally, Working
from tracker.rules.cinematic.model.table import Game, is_person, person

METRES_PER_DIE = 3
_USUAL_FALL_METRES = 6


Terrain = Annotated[str, Pick(rows_of("terrain"), keys=True), Field(title="Ground")]


def _on_foot(table: Game, values: Values) -> bool:
    return is_person(table, values["who"]) and not (table.get(values["who"]).aboard or table.scene.zero_gee)


class Run(Personal):
    verb = "run"
    aliases = ("runs",)
    words = ("terrain",)
    title = "Run"
    help = "Three times MA, for the whole turn. On a map, drag the token instead."
    group = "Movement"
    terrain: Terrain = pace.EASY

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return _on_foot(table, values) and table.position(values["who"]) is None

    def _metres(self, table: Game) -> float:
        return 3 * stats.stat(table, person(table, self.who), "MA") * pace.share_of_ma(table, self.terrain)

    def preview(self, table: Game) -> Preview:
        return Preview(summary=f"Up to {self._metres(table):g} m")

    def run(self, table: Game) -> None:
        action_costs.spend_turn(table, self.who, pace.RUNNING)
        table.begin(f"{ref(self.who)} runs up to {self._metres(table):g} m")


class SetTerrain(Action):
    verb = "terrain"
    words = ("at", "terrain")
    title = "Set a zone's terrain"
    help = "Rough ground halves MA, and very rough ground quarters it."
    shown = "map"
    edit = True
    at: Annotated[Point, Field(title="Zone")]
    terrain: Terrain = "rough"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(table.board.zones)

    def run(self, table: Game) -> None:
        place = table.space.place_at(self.at)
        if place is None:
            raise Refusal("Click inside a zone.")
        terrain = table.scene.terrain | {place: table.chart("terrain").named(self.terrain).text("Terrain")}
        table.update_scene(terrain={zone: ground for zone, ground in terrain.items() if ground != pace.EASY})


def fall(table: Game, who: Id, metres: int) -> None:
    """Falling damage: none within two thirds of REF in metres, else 1d6 − 1 for each 3 m, less armour."""
    sheet = person(table, who)
    table.update(who, height=0)
    safe = stats.stat(table, sheet, "REF") * 2 // 3
    if metres <= safe:
        table.step("Fall", text=f"{metres} m is within the safe {safe} m", about=who)
        table.announce("lands safely")
        return
    dice, tally = min(1000, max(1, metres // METRES_PER_DIE)), Tally()
    working = Working(table.roll(Roll(None, "falling damage", f"{dice}d6-{dice}", kind="damage")).terms)
    working.add(
        "armour", -(armour.average_sp(table, sheet) // (25 if armour.is_hard(sheet, "torso") else 50))
    )
    harm = wounds.suffer_past_btm(table, who, working, tally) or "unhurt"
    table.step(f"Fall of {metres} m", working.terms, harm, about=who)
    resolution.conclude(table, {who: tally}, about=who)


def _drop(table: Game, who: Id) -> int:
    """The metres from their floor down to the ground below it."""
    at = table.position(who)
    return round(geometry.distance(at, table.space.below(at))) if at else 0


class Fall(Personal):
    verb = "falls"
    aliases = ("fall",)
    words = ("metres",)
    title = "Fall"
    help = "Safe up to two thirds of REF in metres; beyond that, 1d6 − 1 for each 3 m."
    shown = "row"
    group = "Wounds"
    metres: Annotated[int | None, Unit(), Field(title="Height", ge=1, le=9999)] = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return _on_foot(table, values)

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        climbed = person(table, values["who"]).height
        return {"metres": climbed + _drop(table, values["who"]) or _USUAL_FALL_METRES}

    def run(self, table: Game) -> None:
        drop, at = _drop(table, self.who), table.position(self.who)
        metres = self.metres or (drop + person(table, self.who).height if drop else _USUAL_FALL_METRES)
        table.begin(f"{ref(self.who)} falls {metres} m")
        fall(table, self.who, metres)
        if at and 0 < drop <= metres:
            walk(table, self.who, [free_spot(table, self.who, table.space.below(at))])


class Climb(Rolling):
    verb = "climb"
    aliases = ("climbs",)
    title = "Climb"
    help = "MA metres in a turn with a rope, and half without. After a slip, BODY hangs on or they fall."
    group = "Movement"
    rope: Annotated[bool, Field(title="With a rope")] = False
    down: Annotated[bool, Field(title="Down")] = False
    difficulty: Difficulty = 15

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return _on_foot(table, values)

    def _metres(self, table: Game) -> int:
        return max(1, stats.stat(table, person(table, self.who), "MA") // (1 if self.rope else 2))

    def _terms(self, table: Game) -> list[Term]:
        return checks.skill_terms(table, self.who, "REF", "Athletics")

    def preview(self, table: Game) -> Preview:
        terms = self._terms(table)
        summary = f"= {total(self.adjusted(terms))} against {self.difficulty}, for {self._metres(table)} m"
        return Preview(tuple(terms), summary=summary)

    def run(self, table: Game) -> None:
        height = person(table, self.who).height
        action_costs.spend_turn(table, self.who, "climbing")
        table.begin(f"{ref(self.who)} climbs")
        if checks.check(
            table, self.who, "Climbing", self.adjusted(self._terms(table)), self.difficulty
        ).passed:
            height = max(0, height + self._metres(table) * (-1 if self.down else 1))
            table.update(self.who, height=height)
            table.announce(f"{height} m up" if height else "reaches the ground")
            return
        grip = checks.skill_terms(table, self.who, "BODY", "Strength Feat")
        if not height:
            table.announce("finds no hold")
        elif checks.check(table, self.who, "Hanging on", grip, self.difficulty).passed:
            table.announce("slips, and hangs on")
        else:
            table.announce(f"falls {height} m")
            fall(table, self.who, height)


ACTIONS = (Run, SetTerrain, Fall, Climb)
