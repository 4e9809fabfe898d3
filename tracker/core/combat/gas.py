"""Gas: a cloud doubles indoors or drifts outdoors each turn, and then clears."""

from collections.abc import Callable, Iterable

from tracker.core.dice.questions import Option, Roll, Rolled
from tracker.core.engine.table import AnyTable
from tracker.core.map import geometry
from tracker.core.state.board import Cloud
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref

SMOKE = "smoke"
RADIUS_METRES = 3


def payload_name(payload: str) -> str:
    name = payload[:1].upper() + payload[1:]
    return name if payload == SMOKE or payload.endswith("gas") else f"{name} gas"


def payload_options(*gases: str) -> tuple[Option, ...]:
    """For `HazardRules.payloads`: smoke, and then these."""
    return tuple(Option(name, payload_name(name)) for name in (SMOKE, *gases))


def cloud_name(cloud: Cloud) -> str:
    return payload_name(cloud.payload)


def told_payload(payload: str) -> str:
    """The players can tell smoke from gas, but not one gas from another."""
    return SMOKE if payload == SMOKE else "gas"


def announce(table: AnyTable, payload: str, at: Point | None, happens: str) -> None:
    """Start a log entry such as "Nerve gas clears"."""
    told = f"{told_payload(payload).capitalize()} {happens}"
    table.begin(f"{payload_name(payload)} {happens}", told=told, public=not table.concealed(at))


def announce_contact(table: AnyTable, doing: str, payload: str) -> None:
    """Start a log entry such as "Mara moves into the nerve gas"."""
    table.begin(f"{doing} {payload_name(payload).lower()}", told=f"{doing} {told_payload(payload)}")


def next_change(table: AnyTable, cloud: Cloud) -> str:
    if cloud.age + 1 >= cloud.lasts:
        return "clears"
    if not cloud.indoors:
        return "drifts"
    return f"spreads to {table.rules.map.length(cloud.radius * 2)}" if cloud.age == 0 else "lingers"


def plumes(table: AnyTable, cloud: Cloud) -> dict[Point, float]:
    """The middle and radius of the cloud, and of what is left of it beyond each stair that it reaches."""
    found = {cloud.at: cloud.radius} if cloud.at else {}
    spreading = list(found) if table.board.floors else []
    for centre in spreading:
        for near, far in table.space.stairs_from(geometry.height(centre)):
            left = found[centre] - geometry.distance(centre, near) - geometry.distance(near, far)
            if left > found.get(far, 0) and table.space.open_between(centre, near):
                found[far] = left
                spreading.append(far)
    return found


def covers(table: AnyTable, cloud: Cloud, point: Point | None) -> bool:
    return point is not None and any(
        geometry.distance(centre, point) <= radius + 1e-9 and table.space.open_between(centre, point)
        for centre, radius in plumes(table, cloud).items()
    )


def clouds_around(table: AnyTable, who: Id) -> list[Cloud]:
    point = table.position(who)
    return [c for c in table.board.clouds.values() if who in c.inside or covers(table, c, point)]


def through_smoke(table: AnyTable, a: Id, b: Id) -> bool:
    """Whether a shot between them passes through smoke."""
    if any(c.payload == SMOKE and (a in c.inside or b in c.inside) for c in table.board.clouds.values()):
        return True
    here, there = table.position(a), table.position(b)
    return bool(here and there and smoke_between(table, here, there))


def smoke_between(table: AnyTable, a: Point, b: Point) -> bool:
    smoke = (cloud for cloud in table.board.clouds.values() if cloud.payload == SMOKE)
    floors = (geometry.height(a), geometry.height(b))
    return any(
        min(floors) <= geometry.height(centre) <= max(floors)
        and geometry.distance_to_line(centre, a, b) <= radius
        for cloud in smoke
        for centre, radius in plumes(table, cloud).items()
    )


def put_cloud(table: AnyTable, cloud: Cloud) -> None:
    table.update_board(clouds={**table.board.clouds, cloud.id: cloud})


def remove_cloud(table: AnyTable, key: Id) -> None:
    table.update_board(clouds={other: c for other, c in table.board.clouds.items() if other != key})


def release(
    table: AnyTable,
    payload: str,
    at: Point | None,
    *,
    inside: tuple[Id, ...] = (),
    strength: int = 0,
    radius: float | None = None,
    lasts: int = 2,
    indoors: bool | None = None,
) -> Id:
    """Add a cloud and dose those in it, within the current log entry. Returns the cloud's id."""
    cloud = Cloud(
        id=table.new_id("cloud"),
        payload=payload,
        strength=strength,
        at=at,
        radius=radius or table.rules.map.from_metres(RADIUS_METRES),
        indoors=(at is None or table.space.indoors(at)) if indoors is None else indoors,
        lasts=lasts,
        inside=inside,
    )
    put_cloud(table, cloud)
    dose(table, cloud.id)
    return cloud.id


def newly_inside(table: AnyTable, cloud: Cloud) -> list[Id]:
    if cloud.payload == SMOKE:
        return []
    undosed = (c.id for c in table.fighting() if c.id not in cloud.dosed)
    return [who for who in undosed if who in cloud.inside or covers(table, cloud, table.position(who))]


def dose(table: AnyTable, key: Id) -> None:
    cloud = table.board.clouds[key]
    if victims := newly_inside(table, cloud):
        put_cloud(table, cloud.but(dosed=(*cloud.dosed, *victims)))
        table.rules.hazards.breathe(table, victims, cloud)


def unsealed(table: AnyTable, victims: Iterable[Id]) -> list[Id]:
    """Those who breathe the gas. Each whose sheet is `sealed` gets a line in the log instead."""
    breathing = []
    for who in victims:
        if table.get(who).sealed:
            table.step(ref(who), text="is sealed against it", about=who)
        else:
            breathing.append(who)
    return breathing


def saves(table: AnyTable, victims: Iterable[Id], save: Callable[[Id], Roll]) -> dict[Id, Rolled]:
    """The saves of all who are not sealed, asked for in one list. Any left owed are left out."""
    breathing = unsealed(table, victims)
    rolls = table.roll_all(map(save, breathing))
    return {who: rolled for who, rolled in zip(breathing, rolls, strict=True) if not rolled.owed}


def scatter(table: AnyTable, who: Id | None, origin: Point, facing: float = 0) -> tuple[Point, str, int]:
    """Roll on the scatter table: where it ends up, the direction's name, and the metres."""
    direction, metres = table.roll_all([Roll(who, "for direction", faces_only=True), Roll(who, "for metres")])
    row = table.chart("scatter").at(direction.value)
    point = geometry.towards(
        origin, facing + row.number("Degrees"), table.rules.map.from_metres(metres.value)
    )
    table.step(
        "Scatter", text=f"d10 {direction.value} for direction, d10 {metres.value} for metres", about=who
    )
    return point, row.text("Direction"), metres.value


def drift(table: AnyTable) -> None:
    for cloud in list(table.board.clouds.values()):
        change = next_change(table, cloud)
        announce(table, cloud.payload, cloud.at, change)
        if cloud.age + 1 >= cloud.lasts:
            remove_cloud(table, cloud.id)
            continue
        cloud = cloud.but(age=cloud.age + 1)
        if not cloud.indoors:
            origin = cloud.at or (0, 0)
            point, _, metres = scatter(table, None, origin)
            far = table.rules.map.length(table.rules.map.from_metres(metres))
            way = f"{far} {geometry.compass(geometry.bearing(origin, point))}"
            table.announce(way)
            cloud = cloud.but(at=point if cloud.at else None)
        elif cloud.age == 1:
            cloud = cloud.but(radius=cloud.radius * 2)
        if cloud.at is None and (cloud.age == 1 or not cloud.indoors):
            options = [Option(c.id, c.name) for c in table.fighting()]
            question = f"The {cloud_name(cloud).lower()} {change}. Who is in it now?"
            cloud = cloud.but(inside=table.tick(question, options, cloud.inside))
        put_cloud(table, cloud)
        dose(table, cloud.id)
