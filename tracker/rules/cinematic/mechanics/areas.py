"""Who is caught in an area, and where an attack on a place lands."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from tracker.core.actions.map_tools import Where, spot_or_ticks
from tracker.core.combat import gas
from tracker.core.dice.questions import HIT_OR_MISS, Option, Roll
from tracker.core.engine.action import Action
from tracker.core.engine.display import Mark, Outcome, Preview
from tracker.core.engine.fields import Values
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.state.log import Term
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.core.text.wording import listed
from tracker.rules.cinematic.mechanics import checks, collisions, damage, stats
from tracker.rules.cinematic.mechanics.hits import Hit, Tallies, cover_from
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.game import Game
from tracker.rules.cinematic.model.gear import Weapon

GRENADE_METRES = 5


def in_the_open(table: Game) -> list[Id]:
    """Those whom a blast can reach. A vehicle takes it for its crew."""
    present = (c for c in table.everyone() if c.arrives is None and not c.aboard and not c.out)
    return [c.id for c in present if not (stats.dead(c) if isinstance(c, Person) else table.out(c.id))]


def caught(table: Game, centre: Point, radius: float) -> list[Id]:
    near = ((who, table.position(who)) for who in in_the_open(table))
    return [
        who for who, at in near if at and math.dist(at, centre) <= radius and table.space.sight(centre, at)
    ]


def ticked(table: Game, target: Id | None, radius: float, astray: int) -> tuple[Id, ...]:
    """With no map, the GM says who is in an area."""
    options = [Option(who, ref(who)) for who in in_the_open(table)]
    likely = [who for who in in_the_open(table) if who == target and astray <= radius]
    off = f"{astray} m off" if astray else "on target"
    return table.tick(f"It lands {off}. Who is within {radius:g} m?", options, likely)


def radius_of(weapon: Weapon) -> float:
    return weapon.blast or (gas.RADIUS_METRES if weapon.payload else GRENADE_METRES)


def blast_preview(table: Game, centre: Point | None, radius: float) -> Preview:
    if centre is None:
        return Preview()
    names = listed(map(ref, caught(table, centre, radius))) or "nobody"
    return Preview(
        summary=f"Catches {names}", marks=(Mark("circle", (centre,), f"{radius:g} m", "bad", radius),)
    )


def explode(
    table: Game,
    roller: Id | None,
    model: Hit,
    victims: Sequence[Id],
    centre: Point | None,
    direct: Mapping[Id | None, Hit] | None = None,
) -> Outcome:
    """`direct` has the hit for those whom it lands right on."""
    if not victims:
        table.announce("nobody is caught")
        return Outcome()
    hits = [
        (direct or {}).get(who, model)._replace(target=who, cover=cover_from(table, who, centre))
        for who in victims
    ]
    tallies: Tallies = {}
    damage.land(table, roller, hits, tallies)
    outcome = damage.conclude(table, tallies)
    collisions.aftermath(table)
    return outcome


def roll_at_a_place(who: Id | None, purpose: str, terms: tuple[Term, ...], difficulty: int) -> Roll:
    return replace(checks.skill_roll(who, purpose, terms, difficulty, "attack"), calls=HIT_OR_MISS)


def scattered(table: Game, who: Id, centre: Point | None) -> tuple[Point | None, int]:
    """Where a miss of theirs lands, and how many metres off."""
    here = table.position(who)
    facing = geometry.bearing(here, centre) if here and centre else 0
    point, direction, metres = gas.scatter(table, who, centre or (0, 0), facing)
    table.announce(f"lands {metres} m {direction}")
    return (point if centre else None), metres


class AreaTool(Action):
    """The GM's tool for something that hits everyone around a spot."""

    noun: ClassVar[str]

    at: Where = None

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        names = spot_or_ticks(table, super().asks(table, values))
        return [name for name in names if name != "radius" or table.board.mapped]

    def victims(self, table: Game, radius: float, inside: Sequence[Id]) -> list[Id]:
        if self.at is None and not inside:
            raise Refusal(
                "Pick a spot on the map." if table.board.mapped else f"Tick who is in the {self.noun}."
            )
        near = caught(table, self.at, radius) if self.at else []
        return list(dict.fromkeys([*near, *inside]))
