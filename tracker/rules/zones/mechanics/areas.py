"""Who is caught in an area: a blast, a grenade's burst or a splash of acid."""

from tracker.core.state.model import Id, Point
from tracker.rules.zones.mechanics import hulls, ranges
from tracker.rules.zones.model.conditions import can_be_hurt
from tracker.rules.zones.model.table import Game


def zones_from(table: Game, centre: Point | None, *, around: Id | None = None) -> dict[Id, int]:
    """How many zones away each combatant who can be hurt is. Those whom it cannot reach are left out.

    So are those inside a closed hull.
    Walls and closed doors send it the long way round. Off the map, ranges are those remembered to `around`.
    """
    origin = table.space.place_at(centre)
    steps = table.space.steps_from(origin) if origin else {}
    away: dict[Id, int | None] = {}
    for who in (
        sheet.id for sheet in table.everyone() if can_be_hurt(sheet) and not hulls.shield(table, sheet.id)
    ):
        at, place = table.position(who), table.place(who)
        if centre is None or at is None:
            if around:
                away[who] = 0 if who == around else ranges.known_zones(table, around, who)
        elif origin and place:
            away[who] = steps.get(place)
        elif table.space.sight(centre, at):
            away[who] = ranges.zones_between(table, centre, at)
    return {who: zones for who, zones in away.items() if zones is not None}
