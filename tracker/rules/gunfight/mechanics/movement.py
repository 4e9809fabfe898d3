"""Spending the Move Pool, with or without a map."""

from collections.abc import Sequence

from tracker.core.combat import movement
from tracker.core.errors import Refusal
from tracker.core.state.log import Term
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.core.text.wording import count, listed
from tracker.rules.gunfight.mechanics import action_costs, damage, overwatch, terrain
from tracker.rules.gunfight.mechanics.terrain import Trip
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


def set_off(table: Game, who: Id, trip: Trip, where: str) -> None:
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
    set_off(table, who, terrain.trip_along(table, who, route), f"to {table.space.describe(route[-1])}")
    if not movement.walk(table, who, route):
        table.step("Stopped", text=f"falls in {table.space.describe(table.position(who) or route[0])}")
    damage.hurt_by_moving(table, who)


def stepped(table: Game, who: Id, before: Point | None) -> None:
    for unit in overwatch.watchers(table, who):
        if overwatch.comes_into_sight(table, unit, before, table.position(who)):
            overwatch.offer(table, unit.id, who)
