"""Fire: it burns whoever enters or starts a turn in it, and spreads or dies down as the round ends."""

from collections.abc import Iterable

from tracker.core.combat.chance import roll_among
from tracker.core.dice.questions import Roll, show_faces
from tracker.core.engine.table import AnyTable
from tracker.core.map import geometry
from tracker.core.state.board import Fire
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref

_WIDEST = 1000


def spot_of(table: AnyTable, fire: Fire) -> Point | None:
    """None for a fire that is not on the map."""
    return table.space.centre(fire.id) if table.space.has(fire.id) else fire.at


def is_unseen(table: AnyTable, fire: Fire) -> bool:
    return table.concealed(spot_of(table, fire))


def fire_name(table: AnyTable, key: Id) -> str:
    fire = table.board.fires[key]
    if fire.name:
        return fire.name
    if table.space.has(key):
        return f"Fire in {table.space.name(key)}"
    if fire.at:
        return f"Small fire in {table.space.describe(fire.at)}"
    loose = [other.id for other in table.board.fires.values() if spot_of(table, other) is None]
    return f"Fire {loose.index(key) + 1}" if len(loose) > 1 else "The fire"


def _reaches(table: AnyTable, fire: Fire, point: Point | None) -> bool:
    """For a fire that is smaller than its zone."""
    if fire.at is None or point is None or geometry.distance(fire.at, point) > fire.radius + 1e-9:
        return False
    return table.space.open_between(fire.at, point)


def fires_at(table: AnyTable, point: Point | None) -> list[Fire]:
    place = table.space.place_at(point) if table.board.fires else None
    return [fire for fire in table.board.fires.values() if fire.id == place or _reaches(table, fire, point)]


def fires_in(table: AnyTable, place: Id) -> list[Fire]:
    """The one that fills it, and any smaller ones."""
    return [f for f in table.board.fires.values() if place in (f.id, table.space.place_at(f.at))]


def fir_around(table: AnyTable, who: Id) -> int:
    if not table.board.fires:
        return 0
    ticked = (fire for fire in table.board.fires.values() if who in fire.inside)
    return max((fire.fir for fire in (*fires_at(table, table.position(who)), *ticked)), default=0)


def put_fire(table: AnyTable, fire: Fire) -> None:
    table.update_board(fires={**table.board.fires, fire.id: fire})


def set_fir(table: AnyTable, key: Id, fir: int) -> None:
    fires = dict(table.board.fires)
    if fir <= 0:
        fires.pop(key, None)
    else:
        fires[key] = fires[key].but(fir=fir) if key in fires else Fire(id=key, fir=fir)
    if fir > 0 and table.space.has(key):
        # Smaller fires become part of one that fills their zone, unless they are fiercer.
        for small in fires_in(table, key):
            if small.at and small.fir <= fir:
                del fires[small.id]
    table.update_board(fires=fires)


def ignite(table: AnyTable, at: Point | None, fir: int, inside: Iterable[Id] = ()) -> None:
    """Set the place alight, or leave it its higher FIR. Off the map, the fire is around `inside`."""
    place = table.space.place_at(at)
    if place is None:
        put_fire(table, Fire(id=table.new_id("fire"), fir=fir, inside=tuple(inside)))
    else:
        burning = table.board.fires.get(place)
        set_fir(table, place, max(fir, burning.fir if burning else 0))


def burn_where_standing(table: AnyTable, who: Id) -> None:
    _burn(table, who, fir_around(table, who))


def burn_on_the_way(table: AnyTable, who: Id, before: Point | None) -> None:
    """After one step of a move: the fiercest fire that they walked into or through burns them."""
    now = table.position(who)
    if now is None or not table.board.fires:
        return
    firs = [fir_around(table, who)] if table.place(who) != table.space.place_at(before) else []
    start = before or now
    for fire in table.board.fires.values():
        if fire.at and not _reaches(table, fire, before):
            nearest = geometry.between(start, now, min(1, max(0, geometry.share_along(fire.at, start, now))))
            if _reaches(table, fire, nearest):
                firs.append(fire.fir)
    _burn(table, who, max(firs, default=0))


def _burn(table: AnyTable, who: Id, fir: int) -> None:
    if fir and table.rules.hazards.exposed(table, who):
        table.begin(f"Fire of FIR {fir} burns {ref(who)}")
        table.rules.hazards.burn(table, who, fir)


def spread(table: AnyTable) -> None:
    """Every fire rolls from the same snapshot; all die down first, and then all spread."""
    fires = list(table.board.fires.values())
    names = [fire_name(table, fire.id) for fire in fires]
    rolls = table.roll_all(
        Roll(
            None,
            f"for {fire.name or name[0].lower() + name[1:]}",
            f"{fire.fir}d6",
            pool=True,
            key=f"for {name[0].lower()}{name[1:]}",
        )
        for fire, name in zip(fires, names, strict=True)
    )
    for fire, rolled in zip(fires, rolls, strict=True):
        set_fir(table, fire.id, fire.fir - rolled.count(1))
    for fire, name, rolled in zip(fires, names, rolls, strict=True):
        fir = fire.fir - rolled.count(1)
        table.begin(name, public=not is_unseen(table, fire))
        table.step(
            f"FIR {fire.fir}", text=f"rolls {show_faces(rolled.known)}; a 1 weakens it, a 6 spreads it"
        )
        if fir == 0:
            table.announce("goes out")
        else:
            table.announce(f"dies down to FIR {fir}" if fir < fire.fir else f"stays at FIR {fir}")
        if rolled.count(6) and fir <= 1:
            table.step("No spread", text="a new fire is 1 weaker than this one, which leaves it no FIR")
            continue
        source: Id | None = fire.id
        for six in range(rolled.count(6)):
            if fire.at and six == 0:
                source = _take_the_zone(table, fire.but(fir=fir), fire.at)
            elif source:
                _catch(table, source, fir - 1)


def _take_the_zone(table: AnyTable, fire: Fire, at: Point) -> Id | None:
    """A small fire fills its zone, which is returned. Outside any zone it doubles instead."""
    place = table.space.place_at(at)
    if place is None:
        put_fire(table, fire.but(radius=min(_WIDEST, 2 * fire.radius)))
        table.outcome(
            f"spreads to {table.rules.map.length(table.board.fires[fire.id].radius)}", told="spreads"
        )
        return None
    ignite(table, at, fire.fir)
    table.outcome(f"takes all of {table.space.name(place)}", told="spreads")
    return place


def _catch(table: AnyTable, source: Id, fir: int) -> None:
    space = table.space
    if not space.has(source):
        table.outcome(f"spreads next door at FIR {fir}", told="spreads")
        set_fir(table, table.new_id("fire"), fir)
        return
    around = space.neighbours(source)
    open_to_it = [place for place in around if place not in table.board.fires] or around
    if not open_to_it:
        table.step("No spread", text="there is no open way out")
        return
    names = [space.name(other) for other in open_to_it]
    place = open_to_it[roll_among(table, "for where the fire spreads", names, by_name=True)]
    if place not in table.board.fires or table.board.fires[place].fir < fir:
        set_fir(table, place, fir)
        table.outcome(f"spreads to {space.name(place)} at FIR {fir}", told="spreads")
    else:
        table.step(
            "No spread", text=f"{space.name(place)} already burns at FIR {table.board.fires[place].fir}"
        )
