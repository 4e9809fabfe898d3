"""Throwing a grenade: range, obstacles, scatter and the blast."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from tracker.core.actions.common import without
from tracker.core.combat import fire, gas
from tracker.core.combat.areas import area_outcome, names_or_nobody
from tracker.core.combat.bookkeeping import has_enough, record
from tracker.core.combat.ranges import GivenRange
from tracker.core.combat.weapons import pick, swapped
from tracker.core.dice.questions import Option, Roll
from tracker.core.engine.action import Rolling
from tracker.core.engine.display import Mark, Outcome, Preview
from tracker.core.engine.fields import Pick, Rare, Several, Values
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id, Point
from tracker.core.text.wording import count, listed
from tracker.rules.gunfight.mechanics import attack, checks, damage, terrain
from tracker.rules.gunfight.model.combatant import Unit
from tracker.rules.gunfight.model.gear import Grenade
from tracker.rules.gunfight.model.table import SQUARE_FEET, Game

_EDGE = "the edge of the map"
_FURTHEST_SCATTER = 4 * SQUARE_FEET


@dataclass(frozen=True)
class Arc:
    """How a throw gets there."""

    obstacles: int = 0
    corner: Point | None = None
    walled: bool = False
    """Something in the way reaches the ceiling."""


def throwing_range(table: Game, unit: Unit) -> int:
    return unit.strength * table.figure("Feet thrown for each Strength")


def arc_to(table: Game, here: Point, at: Point) -> Arc:
    space = terrain.grid_of(table)
    if space is None or space.sight(here, at):
        return Arc()
    beside = map(space.centre, space.neighbours(space.place_at(here) or ""))
    corners = [corner for corner in beside if space.sight(corner, at)]
    if corners:
        return Arc(corner=min(corners, key=lambda corner: geometry.distance(corner, here)))
    heights = terrain.obstacles_between(space, here, at)
    return Arc(max(1, len(heights)), walled="high" in heights or not heights)


def in_blast(table: Game, at: Point, grenade: Grenade) -> list[Id]:
    """Everyone in the radius whom nothing tall shields. A blast is measured like a range."""
    measure = geometry.distance if grenade.only_gas else table.space.distance
    placed = ((unit.id, table.position(unit.id)) for unit in table.fighting())
    return [
        who
        for who, spot in placed
        if spot and measure(at, spot) <= grenade.radius and table.space.sight(at, spot)
    ]


def _area(table: Game, at: Point, grenade: Grenade, caught: list[Id]) -> list[Mark]:
    """The squares that a blast reaches. A cloud is round, as in every rule set."""
    space, marks = terrain.grid_of(table), []
    if space and not grenade.only_gas:
        # Someone on top of a stack is caught, though its square is not one that can be seen.
        places = dict.fromkeys(
            [*space.seen_from(at, grenade.radius), *filter(None, map(table.place, caught))]
        )
        marks.append(Mark("squares", tuple(map(space.centre, places)), "", "fire", space.grid.size / 2))
    if grenade.gas or not space:
        marks.append(Mark("circle", (at,), tone="gas" if grenade.gas else "fire", radius=grenade.radius))
    return marks


def _rolled_on(table: Game, at: Point, degrees: float, feet: int) -> tuple[Point, str]:
    """Where it ends up, and what stopped it short: anything over head height, or the edge of the map."""
    space = terrain.grid_of(table)
    for _ in range(feet // SQUARE_FEET):
        further = geometry.towards(at, degrees, SQUARE_FEET)
        place = table.space.place_at(further)
        if space and place is None:
            return at, _EDGE
        if space and place and terrain.tall(space, place) and (obstacle := space.obstacle(place)):
            return at, f"the {obstacle.name} in {place}"
        if not table.space.sight(at, further):
            return at, "a wall"
        at = table.space.snap(further)
    return at, ""


def _scatter_note(table: Game, at: Point) -> str:
    ways = [
        row.text("Direction")
        for row in table.chart("grenade scatter").rows
        if _rolled_on(table, at, row.number("Degrees"), _FURTHEST_SCATTER)[1] not in ("", _EDGE)
    ]
    return f". Obstacles cut short a scatter {listed(ways, 'or')}" if ways else ""


def _ready(unit: Unit) -> list[Grenade]:
    return [grenade for grenade in unit.grenades if has_enough(unit, grenade.count)]


def _grenade_options(table: Game, values: Values) -> list[Option]:
    return [Option(g.name, f"{g.name} ×{g.count}") for g in _ready(table.get(values["who"]))]


class Throw(Rolling):
    verb = "throw"
    aliases = ("throws",)
    words = ("grenade", "at", "inside")
    title = "Throw a grenade"
    undo_label = "{who}'s grenade"
    help = "Strength against 15 less Dexterity, and 2 more for each tall obstacle. A failed throw scatters."
    group = "Attacks"
    key = "G"
    attack = True
    hit_means = "on target"
    grenade: Annotated[str | None, Pick(_grenade_options, keys=True), Field(title="Grenade")] = None
    at: Annotated[Point | None, Field(title="At")] = None
    inside: Annotated[Several, Field(title="Who is in the blast")] = ()
    range: GivenRange = None
    obstacles: Annotated[
        int | None,
        Rare(),
        Field(title="Obstacles", description="Over head height. Blank lets the map count them.", ge=0, le=20),
    ] = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(_ready(table.get(values["who"])))

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        placed = table.position(values["who"])
        return without(super().asks(table, values), inside=placed, range=placed, at=not placed)

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"grenade": next((option.value for option in _grenade_options(table, values)), None)}

    def _chosen(self, unit: Unit) -> Grenade:
        grenade = pick(_ready(unit), self.grenade)
        if grenade is None:
            raise Refusal(f"{unit.ref} has no {self.grenade or 'grenade'} left.")
        return grenade

    def _aim(self, table: Game) -> tuple[Point | None, float, Arc]:
        here, at = table.position(self.who), self.at and table.space.snap(self.at)
        arc = arc_to(table, here, at) if here and at else Arc()
        feet = table.space.distance(here, at) if here and at else 0
        return at, self.range or feet, arc if self.obstacles is None else Arc(self.obstacles)

    def _dv(self, table: Game, arc: Arc) -> int:
        base = table.figure("Throw DV, less Dexterity") - table.get(self.who).dexterity
        return base + arc.obstacles * table.figure("Throw DV for each obstacle")

    def preview(self, table: Game) -> Preview:
        unit, here = table.get(self.who), table.position(self.who)
        (at, feet, arc), grenade = self._aim(table), self._chosen(unit)
        terms, most = checks.stat_terms(unit, "strength"), throwing_range(table, unit)
        summary = f"= {total(self.adjusted(terms))} against DV {self._dv(table, arc)}"
        if at is None:
            return Preview(terms, summary=f"{summary}, up to {most} ft")
        caught = in_blast(table, at, grenade)
        label = table.rules.map.length(feet)
        if feet > most:
            label += f" · too far, at most {most} ft"
        elif arc.corner:
            label += " · round the corner"
        elif arc.obstacles:
            label += f" · over {count(arc.obstacles, 'obstacle')}"
        path = tuple(filter(None, (here, arc.corner, at)))
        marks = (
            *_area(table, at, grenade, caught),
            Mark("line", path, label, "bad" if feet > most or arc.walled else "info"),
        )
        summary += f"; catches {names_or_nobody(caught)}{_scatter_note(table, at)}"
        return Preview(terms, summary=summary, marks=marks)

    def run(self, table: Game) -> Outcome:
        unit = table.get(self.who)
        grenade, (at, feet, arc) = self._chosen(unit), self._aim(table)
        if at is None and not self.inside and table.position(self.who):
            raise Refusal("Click the square to throw it at.")
        if feet > (most := throwing_range(table, unit)):
            raise Refusal(f"That is {feet:g} ft, and {unit.ref} can throw only {most} ft.")
        if arc.walled:
            table.warn("A wall that reaches the ceiling is in the way.")
        attack.declare(table, self.who, None)
        record(table, self.who, grenades=swapped(unit.grenades, grenade.less(1)))
        table.begin(
            f"{unit.ref} throws the {grenade.name}" + (f" at {table.space.describe(at)}" if at else "")
        )
        if arc.obstacles:
            clear = self._dv(table, Arc())
            over = Term(
                count(arc.obstacles, "obstacle"), self._dv(table, arc) - clear, key="over head height"
            )
            table.step("DV", [Term("Clear throw", clear), over], about=self.who)
        terms, caught = self.adjusted(checks.stat_terms(unit, "strength")), self.inside
        on_target = checks.check(table, self.who, "Throw", "to throw", terms, self._dv(table, arc))
        if not on_target:
            at, caught = self._scatter(table, at)
        caught = tuple(in_blast(table, at, grenade)) if at else caught
        harm = self._burst(table, grenade, at, tuple(table.get(who).id for who in dict.fromkeys(caught)))
        return area_outcome(table, self.who, on_target, harm)

    def _scatter(self, table: Game, at: Point | None) -> tuple[Point | None, tuple[Id, ...]]:
        way, far = table.roll_all(
            Roll(self.who, purpose, "1d4", faces_only=True) for purpose in ("for direction", "for distance")
        )
        row, feet = table.chart("grenade scatter").at(way.value), far.value * SQUARE_FEET
        words = f"{feet} ft {row.text('Direction')}"
        table.step("Scatter", text=f"d4 {way.value} and d4 {far.value}: {words}", about=self.who)
        if at is None:
            table.announce(f"lands {words}")
            options = [Option(unit.id, unit.name) for unit in table.fighting()]
            return None, table.tick(f"It lands {words} of the mark. Who is in the blast?", options)
        end, stop = _rolled_on(table, at, row.number("Degrees"), feet)
        if stop:
            table.step(
                "Stopped", text=f"by {stop}, after {table.space.distance(at, end):g} ft", about=self.who
            )
        landed = f"{'stays in' if end == at else 'scatters to'} {table.space.describe(end)}"
        table.announce(landed)
        return end, ()

    def _burst(
        self, table: Game, grenade: Grenade, at: Point | None, caught: tuple[Id, ...]
    ) -> dict[Id, Outcome]:
        hurt = {}
        if not caught:
            table.announce("catches nobody")
        elif grenade.damage != "0":
            dealt = damage.roll_damage(table, self.who, grenade.damage)
            hurt = damage.hurt_each(table, caught, dealt)
        if grenade.fir:
            fire.ignite(table, at, grenade.fir, caught)
            table.outcome(f"starts a fire of FIR {grenade.fir}", told="starts a fire")
        if grenade.gas:
            inside = () if at else caught
            gas.release(
                table, grenade.gas, at, inside=inside, strength=grenade.strength, radius=grenade.radius
            )
        return hurt


ACTIONS = (Throw,)
