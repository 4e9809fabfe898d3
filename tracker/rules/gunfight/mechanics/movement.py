"""Spending the Move Pool, with or without a map."""

from tracker.core.combat.turn_state import update_turn
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.gunfight.mechanics import action_costs, terrain
from tracker.rules.gunfight.mechanics.terrain import Trip
from tracker.rules.gunfight.model.table import SQUARE_FEET, Game


def describe(table: Game, who: Id, trip: Trip) -> str:
    unit, gait = table.get(who), terrain.gait_of(table, who)
    points, left = gait.price(trip), action_costs.move_left(unit)
    kinds = {"crawl": gait.prone, "vault": trip.vaults, "climb": trip.climbs}
    words = count(points, "point")
    if table.acting(who):
        words = f"{words} of {left}" if points <= left else f"{words}: {points - left} too many"
    return " · ".join([words, *(kind for kind, used in kinds.items() if used)])


def set_off(table: Game, who: Id, trip: Trip, where: str) -> None:
    gait = terrain.gait_of(table, who)
    if gait.prone and (trip.vaults or trip.climbs):
        table.warn(f"{ref(who)} cannot vault or climb while prone.")
    action_costs.spend_move(table, who, gait.price(trip))
    update_turn(table, who, vaulted=trip.vaulted if table.acting(who) else 0)
    table.begin(f"{ref(who)} {'crawls' if gait.prone else 'moves'} {where}")
    terms = (
        Term(
            f"{'Crawl' if gait.prone else 'Walk'} ({trip.squares * SQUARE_FEET} ft)", trip.squares * gait.step
        ),
        Term("Vault", trip.vaults * gait.vault),
        Term("Climb", trip.climbs * gait.climb),
    )
    left = f"spent, leaving {action_costs.move_left(table.get(who))}" if table.acting(who) else "not counted"
    table.step("Move Pool", [term for term in terms if term.value], left, about=who)


def stop_short(table: Game, who: Id, planned: Trip, taken: Trip) -> None:
    """Give back the points for the part of a move that was not made."""
    unit, gait, here = table.get(who), terrain.gait_of(table, who), table.position(who)
    where = table.space.describe(here) if here else "the open"
    table.begin(f"{unit.ref} {'falls' if table.out(who) else 'stops'} in {where}")
    if table.acting(who):
        unused = gait.price(planned) - gait.price(taken)
        update_turn(table, who, moved=max(0, unit.turn.moved - unused), vaulted=taken.vaulted)
        table.step("Move Pool", text=f"{count(unused, 'point')} not spent", about=who)
