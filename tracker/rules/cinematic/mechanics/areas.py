"""Who is caught in an area, and where an attack on a place lands."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import ClassVar

from tracker.core.actions.common import without
from tracker.core.actions.map_tools import Where, spot_or_ticks
from tracker.core.combat import gas
from tracker.core.combat.areas import names_or_nobody, require_area
from tracker.core.dice.questions import HIT_OR_MISS, Option, Roll
from tracker.core.engine.action import Action
from tracker.core.engine.display import Mark, Outcome, Preview
from tracker.core.engine.fields import Values
from tracker.core.map import geometry
from tracker.core.state.log import Term
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import checks, cover, damage, driving, stats
from tracker.rules.cinematic.mechanics.checks import Checked
from tracker.rules.cinematic.mechanics.hits import Hit
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.gear import Weapon
from tracker.rules.cinematic.model.table import Game

GRENADE_METRES = 5


def in_the_open(table: Game) -> list[Id]:
    """Those whom an area attack can reach. A vehicle takes it for those whom it encloses."""
    present = (c for c in table.everyone() if c.arrives is None and not (c.out or cover.shelter(table, c.id)))
    return [c.id for c in present if not (stats.dead(c) if isinstance(c, Person) else table.out(c.id))]


def caught(
    table: Game,
    origin: Point | None,
    holds: Callable[[Point], bool],
    *,
    ticked: Iterable[Id] = (),
    attacker: Id | None = None,
) -> list[Id]:
    """Who is in an area: those whose spot it `holds` and no wall hides from `origin`, and any `ticked`.

    An area that spreads from an `attacker` spares them, their vehicle and all aboard it.
    """
    spots = {who: at for who in in_the_open(table) if (at := table.position(who))}
    found = [
        who for who, at in spots.items() if origin and holds(at) and table.space.line_of_fire(origin, at)
    ]
    if attacker:
        own = table.get(attacker).aboard or attacker
        found = [who for who in found if own not in (who, table.get(who).aboard)]
    found = list(dict.fromkeys([*found, *(who for who in ticked if who != attacker)]))
    return [who for who in found if not ((craft := cover.shelter(table, who)) and craft.id in found)]


def within(table: Game, centre: Point | None, radius: float, ticked: Iterable[Id] = ()) -> list[Id]:
    return caught(table, centre, lambda at: geometry.distance(at, centre or at) <= radius, ticked=ticked)


def outermost(table: Game, who: Id) -> Id:
    """The vehicle that takes an area attack for them, or else they themselves."""
    craft = cover.shelter(table, who)
    return craft.id if craft else who


def ask_who(table: Game, target: Id | None, radius: float, astray: int) -> tuple[Id, ...]:
    """Ask the GM who is in an area, when there is no map."""
    likely = set()
    if target and table.has(target) and astray <= radius:
        craft = table.get(target).aboard or target
        likely = {c.id for c in table.everyone() if craft in (c.id, c.aboard)}
    reachable, off = in_the_open(table), f"{astray} m off" if astray else "on target"
    options = [Option(who, ref(who)) for who in reachable]
    return table.tick(
        f"It lands {off}. Who is within {radius:g} m?", options, [who for who in reachable if who in likely]
    )


def radius_of(weapon: Weapon) -> float:
    return weapon.blast or (gas.RADIUS_METRES if weapon.payload else GRENADE_METRES)


def blast_preview(table: Game, centre: Point | None, radius: float) -> Preview:
    if centre is None:
        return Preview()
    names = names_or_nobody(within(table, centre, radius))
    return Preview(
        summary=f"Catches {names}", marks=(Mark("circle", (centre,), f"{radius:g} m", "bad", radius),)
    )


def hit_from_spot(table: Game, who: Id, dice: str, origin: Point | None) -> Hit:
    return Hit(who, dice, origin=origin, facing=driving.facing_towards(table, who, origin))


def spread(table: Game, hits: Sequence[Hit]) -> list[Hit]:
    """The hits as parts of one area attack. A pulse also reaches whoever is inside a vehicle."""
    struck = {hit.target for hit in hits}
    riders = [
        hit._replace(target=c.id, dice="0")
        for hit in hits
        for c in table.everyone()
        if hit.special == "EMP" and c.aboard == hit.target and c.id not in struck
    ]
    return [hit._replace(area=True) for hit in (*hits, *riders)]


def explode(table: Game, roller: Id | None, hits: Sequence[Hit]) -> Outcome:
    """Deal the hits as one area attack."""
    if not hits:
        table.announce("nobody is caught")
        return Outcome()
    return damage.deal(table, roller, spread(table, hits))


def roll_at_a_place(who: Id | None, purpose: str, terms: tuple[Term, ...], difficulty: int) -> Roll:
    return replace(checks.skill_roll(who, purpose, terms, difficulty, "attack"), calls=HIT_OR_MISS)


def aim_at_a_place(
    table: Game, who: Id | None, terms: tuple[Term, ...], difficulty: int, area: str = ""
) -> Checked:
    (rolled,) = checks.roll_with_luck(table, [roll_at_a_place(who, "to hit", terms, difficulty)])
    return checks.judge(table, "Attack", rolled, difficulty, area)


def scattered(
    table: Game, who: Id, centre: Point | None, most: int | None = None
) -> tuple[Point | None, int]:
    """Where a miss of theirs lands, and how many metres off: a d10, but no more than `most`."""
    here = table.position(who)
    facing = geometry.bearing(here, centre) if here and centre else 0
    point, direction, metres = gas.scatter(table, who, centre or (0, 0), facing)
    if most is not None and metres > most:
        table.step("Scatter", text=f"at most {most} m, which is half the range", about=who)
        point, metres = geometry.between(centre or (0, 0), point, most / metres), most
    table.announce(f"lands {metres} m {direction}")
    return (point if centre else None), metres


class AreaTool(Action):
    """The GM's tool for something that hits everyone around a spot."""

    noun: ClassVar[str]

    at: Where = None

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return without(spot_or_ticks(table, super().asks(table, values)), radius=not table.board.mapped)

    def victims(self, table: Game, radius: float, inside: Sequence[Id]) -> list[Id]:
        require_area(table, self.at or inside, f"Tick who is in the {self.noun}.")
        return within(table, self.at, radius, inside)
