"""Spending the Move Pool, with or without a map, and lying down."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from tracker.core.combat import conditions, movement
from tracker.core.engine import fields
from tracker.core.engine.action import Action
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Values, Who
from tracker.core.errors import Refusal
from tracker.core.state.log import Term
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.core.text.wording import count, listed
from tracker.rules.gunfight import overwatch
from tracker.rules.gunfight.mechanics import action_costs, damage, terrain
from tracker.rules.gunfight.mechanics.terrain import Trip
from tracker.rules.gunfight.model.conditions import PRONE
from tracker.rules.gunfight.model.settings import SQUARE_FEET, Game


def describe(table: Game, who: Id, trip: Trip) -> str:
    unit, gait = table.get(who), terrain.gait_of(table, who)
    points, left = gait.price(trip), action_costs.move_left(unit)
    kinds = {"crawl": gait.prone, "vault": trip.vaults, "climb": trip.climbs}
    words = count(points, "point")
    if table.acting(who):
        words = f"{words} of {left}" if points <= left else f"{words}: {points - left} too many"
    return " · ".join([words, *(kind for kind, used in kinds.items() if used)])


def describe_route(table: Game, who: Id, route: Sequence[Point]) -> str:
    feet = table.rules.map.length(movement.route_length(table, table.position(who), route))
    words = f"{feet} · {describe(table, who, terrain.trip_along(table, who, route))}"
    steps = list(zip([table.position(who), *route], route, strict=False))
    seen_by = [
        unit.name
        for unit in overwatch.watchers(table, who)
        if any(overwatch.comes_into_sight(table, unit, *step) for step in steps)
    ]
    return f"{words} · into {listed(seen_by)}'s overwatch" if seen_by else words


def _set_off(table: Game, who: Id, trip: Trip, where: str) -> None:
    gait = terrain.gait_of(table, who)
    if gait.prone and (trip.vaults or trip.climbs):
        table.warn(f"{ref(who)} cannot vault or climb while prone.")
    action_costs.spend_move(table, who, gait.price(trip))
    table.begin(f"{ref(who)} {'crawls' if gait.prone else 'moves'} {where}")
    terms = (
        Term(
            f"{'Crawl' if gait.prone else 'Walk'} ({trip.squares * SQUARE_FEET} ft)", trip.squares * gait.step
        ),
        Term("Vault", trip.vaults * gait.vault),
        Term("Climb", trip.climbs * gait.climb),
    )
    left = f"{action_costs.move_left(table.get(who))} left" if table.acting(who) else "not counted"
    table.step("Move Pool", [term for term in terms if term.value], left, about=who)


def move(table: Game, who: Id, route: Sequence[Point]) -> None:
    place = table.space.place_at(route[-1]) if table.board.grid else None
    there = next((unit for unit in table.fighting() if place and table.place(unit.id) == place), None)
    if there and (there.id == who or not table.out(who)):
        raise Refusal(f"{there.ref} is already in {place}.")
    if table.out(who) or table.position(who) is None:
        table.begin(f"{ref(who)} is put in {table.space.describe(route[-1])}")
        movement.walk(table, who, route[-1:])
        return
    _set_off(table, who, terrain.trip_along(table, who, route), f"to {table.space.describe(route[-1])}")
    if not movement.walk(table, who, route):
        table.step("Stopped", text=f"falls in {table.space.describe(table.position(who) or route[0])}")
    damage.hurt_by_moving(table, who)


def stepped(table: Game, who: Id, before: Point | None) -> None:
    for unit in overwatch.watchers(table, who):
        if overwatch.comes_into_sight(table, unit, before, table.position(who)):
            overwatch.offer(table, unit.id, who)


class Walk(Action):
    verb = "walk"
    aliases = ("walks", "move", "moves", "run", "runs", "crawl", "crawls")
    words = ("feet",)
    title = "Move by distance"
    help = "Spend the Move Pool without a map."
    group = "Movement"
    key = "K"
    who: Who
    feet: Annotated[int, fields.Unit(), Field(title="Distance", ge=0, le=5000)] = 0
    vaults: Annotated[int, Field(title="Vaults", ge=0, le=20)] = 0
    climbs: Annotated[int, Field(title="Climbs", ge=0, le=20)] = 0

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return table.position(values["who"]) is None

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"feet": SQUARE_FEET}

    @property
    def trip(self) -> Trip:
        return Trip(-(-self.feet // SQUARE_FEET), self.vaults, self.climbs)

    def preview(self, table: Game) -> Preview:
        return Preview(summary=describe(table, self.who, self.trip))

    def run(self, table: Game) -> None:
        if self.trip == Trip():
            raise Refusal("Say where to, or how many feet.")
        _set_off(table, self.who, self.trip, f"{self.feet} ft" if self.feet else "over an obstacle")
        for unit in overwatch.watchers(table, self.who):
            overwatch.offer(table, unit.id, self.who, certain=False)
        damage.hurt_by_moving(table, self.who)


class GoProne(Action):
    verb = "prone"
    aliases = ("goes prone", "go prone")
    title = "Go prone"
    help = "One action. Easier to hit at Close and Mid range, and much harder at Long."
    group = "Movement"
    key = "L"
    who: Who

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return not table.get(values["who"]).has(PRONE)

    def label(self, table: Game) -> str:
        return f"{ref(self.who)} going prone"

    def run(self, table: Game) -> None:
        if table.get(self.who).has(PRONE):
            raise Refusal(f"{ref(self.who)} is already prone.")
        action_costs.spend_actions(table, self.who)
        conditions.apply(table, self.who, PRONE)
        table.begin(f"{ref(self.who)} goes prone")


class StandUp(Action):
    verb = "stand"
    aliases = ("stands", "stand up", "stands up")
    title = "Stand up"
    help = "One action."
    group = "Movement"
    key = "L"
    who: Who

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return table.get(values["who"]).has(PRONE)

    def label(self, table: Game) -> str:
        return f"{ref(self.who)} standing up"

    def run(self, table: Game) -> None:
        if not table.get(self.who).has(PRONE):
            raise Refusal(f"{ref(self.who)} is not prone.")
        action_costs.spend_actions(table, self.who)
        conditions.remove(table, self.who, PRONE)
        table.begin(f"{ref(self.who)} stands up")


ACTIONS = (Walk, GoProne, StandUp)
