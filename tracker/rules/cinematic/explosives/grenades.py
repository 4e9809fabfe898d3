"""Grenades and other area attacks, and the map's Blast tool."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from tracker.core.actions.map_tools import Inside, Where, spot_or_ticks
from tracker.core.combat import fire, gas
from tracker.core.dice import expression
from tracker.core.dice.expression import DiceText
from tracker.core.dice.questions import HIT_OR_MISS, Option, Roll
from tracker.core.engine.action import Action, Rolling
from tracker.core.engine.display import Mark, Outcome, Preview
from tracker.core.engine.fields import Pick, Unit, Values, targets
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.core.text.wording import listed
from tracker.rules.cinematic.mechanics import checks, damage, driving, luck, ranges, stats
from tracker.rules.cinematic.mechanics import weapons as arms
from tracker.rules.cinematic.mechanics.attack import begin_attack, give_away, offered_modifiers
from tracker.rules.cinematic.mechanics.hits import Hit, Tallies, cover_from
from tracker.rules.cinematic.mechanics.ranges import BandChoice, Metres
from tracker.rules.cinematic.mechanics.weapons import WeaponChoice, Wielded
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.game import Game
from tracker.rules.cinematic.model.gear import Weapon

GRENADE_METRES = 5
INCENDIARY_FIR = 2
DIRECT_HIT_METRES = 1


def in_the_open(table: Game) -> list[Id]:
    """Those whom a blast can reach. A vehicle takes it for its crew."""
    present = (c for c in table.everyone() if c.arrives is None and not c.aboard and not c.out)
    return [c.id for c in present if not (stats.dead(c) if isinstance(c, Person) else table.out(c.id))]


def caught(table: Game, centre: Point, radius: float) -> list[Id]:
    near = ((who, table.position(who)) for who in in_the_open(table))
    return [
        who for who, at in near if at and math.dist(at, centre) <= radius and table.space.sight(centre, at)
    ]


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
        table.outcome("nobody is caught", told="nobody is caught")
        return Outcome()
    hits = [
        (direct or {}).get(who, model)._replace(target=who, cover=cover_from(table, who, centre))
        for who in victims
    ]
    tallies: Tallies = {}
    damage.land(table, roller, hits, tallies)
    outcome = damage.conclude(table, tallies)
    driving.aftermath(table)
    return outcome


def radius_of(weapon: Weapon) -> float:
    return weapon.blast or (gas.RADIUS_METRES if weapon.payload else GRENADE_METRES)


class Throw(Rolling):
    verb = "throw"
    aliases = ("throws", "launch", "grenade")
    words = ("target", "at")
    title = "Throw or launch"
    help = "A roll against the range's difficulty. A miss scatters."
    shown = "bar"
    group = "Attacks"
    key = "S"
    attack = True
    target: Annotated[Id | None, Pick(targets, combatants=True), Field(title="Target")] = None
    at: Where = None
    weapon: WeaponChoice = None
    band: BandChoice = None
    range: Metres = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = arms.in_hand(table, values)
        return weapon is not None and arms.suits(weapon, "area")

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        mapped = table.position(values["who"]) and not table.scene.chase
        return ["at", "weapon"] if mapped else ["target", "weapon", "band", "range"]

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        held = arms.wield(table, values["who"], values.get("weapon"), "area")
        target = values["target"] if table.has(values.get("target")) else None
        return {"band": ranges.band_at(table, held, ranges.distance_to(table, held, target, None, None)).name}

    def label(self, table: Game) -> str:
        return f"{ref(self.who)}'s grenade"

    def _centre(self, table: Game) -> Point | None:
        on_map = self.target and ranges.ahead(table, self.who, self.target) is None
        return self.at or (table.position(self.target) if self.target and on_map else None)

    def _metres(self, table: Game, held: Wielded) -> float:
        here, there = table.position(self.who), self._centre(table)
        measured = table.space.distance(here, there) if here and there and self.range is None else self.range
        return ranges.distance_to(table, held, self.target, measured, self.band)

    def preview(self, table: Game) -> Preview:
        held = arms.wield(table, self.who, self.weapon, "area")
        terms, band = arms.attack_terms(table, held), ranges.band_at(table, held, self._metres(table, held))
        blast = blast_preview(table, self._centre(table), radius_of(held.weapon))
        summary = f"= {total(self.adjusted(terms))} against {band.difficulty} ({band.name}). {blast.summary}"
        return Preview(tuple(terms), offered_modifiers(table, "ranged"), summary, blast.marks)

    def run(self, table: Game) -> Outcome:
        held, centre = arms.wield(table, self.who, self.weapon, "area"), self._centre(table)
        if centre is None and self.target is None:
            raise Refusal("Pick a spot on the map, or a target, for it to land by.")
        terms, metres = self.adjusted(arms.attack_terms(table, held)), self._metres(table, held)
        ranges.warn_if_beyond(table, held, metres)
        arms.spend_rounds(table, held, 1)
        begin_attack(table, held)
        give_away(table, self.who)
        doing = "throws" if held.weapon.use == "thrown" else "fires"
        goal = f"at {ref(self.target)}" if self.target else f"into {table.space.describe(centre or (0, 0))}"
        # A weapon's name would tell the players which gas it holds.
        told = f"{ref(self.who)} {doing} a canister {goal}" if held.weapon.payload else ""
        table.begin(f"{ref(self.who)} {doing} their {held.weapon.name} {goal}", told=told)
        difficulty = ranges.band_at(table, held, metres).difficulty
        (rolled,) = luck.roll_all(table, [roll_at_a_place(held.user, "to hit", terms, difficulty)])
        if checks.judge(table, "Attack", rolled, difficulty, "Combat").passed:
            checks.announce(table, "on target")
            return go_off(table, held.user, held.weapon, centre, self.target)
        centre, astray = scattered(table, held.user, centre)
        return go_off(table, held.user, held.weapon, centre, self.target, astray)


def roll_at_a_place(who: Id | None, purpose: str, terms: tuple[Term, ...], difficulty: int) -> Roll:
    return replace(checks.skill_roll(who, purpose, terms, difficulty, "attack"), calls=HIT_OR_MISS)


def scattered(table: Game, who: Id, centre: Point | None) -> tuple[Point | None, int]:
    """Where a miss of theirs lands, and how many metres off."""
    here = table.position(who)
    facing = geometry.bearing(here, centre) if here and centre else 0
    point, direction, metres = gas.scatter(table, who, centre or (0, 0), facing)
    checks.announce(table, f"lands {metres} m {direction}")
    return (point if centre else None), metres


def ticked(table: Game, target: Id | None, radius: float, astray: int) -> tuple[Id, ...]:
    """With no map, the GM says who is in an area."""
    options = [Option(who, ref(who)) for who in in_the_open(table)]
    likely = [who for who in in_the_open(table) if who == target and astray <= radius]
    off = f"{astray} m off" if astray else "on target"
    return table.tick(f"It lands {off}. Who is within {radius:g} m?", options, likely)


def go_off(
    table: Game, roller: Id | None, weapon: Weapon, centre: Point | None, target: Id | None, astray: int = 0
) -> Outcome:
    radius = radius_of(weapon)
    victims = caught(table, centre, radius) if centre else ticked(table, target, radius, astray)
    if weapon.payload:
        gas.release(table, weapon.payload, centre, inside=() if centre else tuple(victims), radius=radius)
        return Outcome(hit=bool(victims), out=any(table.out(who) for who in victims))
    place = table.space.place_at(centre)
    if weapon.damage_type == "fire" and place and place not in table.board.fires:
        fire.set_fir(table, place, INCENDIARY_FIR)
        table.outcome(f"{table.space.name(place)} catches fire", told="a fire starts")
    model = Hit("", weapon.damage, weapon.damage_type, weapon.piercing, special=weapon.special)
    if weapon.bomb or weapon.special in ("mortar", "artillery"):
        model = model._replace(facing="top")
    struck = caught(table, centre, DIRECT_HIT_METRES) if centre else [] if astray else [target]
    direct: dict[Id | None, Hit] = {
        who: model._replace(anti_vehicle=weapon.anti_vehicle, direct=True) for who in struck
    }
    outcome = explode(table, roller, model, victims, centre, direct)
    if weapon.special == "EMP" or expression.parse(weapon.damage).highest > 0:
        shockwave(table, centre, radius, weapon.damage, radio=weapon.special == "EMP")
    return outcome


def shockwave(table: Game, centre: Point | None, radius: float, harm: str, *, radio: bool = False) -> None:
    """An explosion holes the hull, and sets off the charges near it."""
    if table.scene.hull and not radio:
        from tracker.rules.cinematic.space import air

        air.stray(table, Weapon(name="blast", damage=harm), air.place_at(table, centre), 1)
    if table.scene.charges and centre:
        from tracker.rules.cinematic.explosives import charges

        charges.disturb_near(table, centre, radius, charges.RADIO if radio else None)


class Blast(Action):
    verb = "blast"
    words = ("at", "damage", "inside")
    title = "Blast"
    help = "An explosion from any source. Each one caught is hit once, through their own cover and armour."
    shown = "tool"
    at: Where = None
    damage: Annotated[DiceText, Field(title="Damage")] = "7d6"
    radius: Annotated[float, Unit(), Field(title="Radius", gt=0, le=10_000)] = GRENADE_METRES
    inside: Inside = ()

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return [
            n
            for n in spot_or_ticks(table, super().asks(table, values))
            if n != "radius" or table.board.mapped
        ]

    def preview(self, table: Game) -> Preview:
        return blast_preview(table, self.at, self.radius)

    def run(self, table: Game) -> None:
        if self.at is None and not self.inside:
            raise Refusal("Pick a spot on the map." if table.board.mapped else "Tick who is in the blast.")
        table.begin("A blast" + (f" in {table.space.describe(self.at)}" if self.at else ""))
        victims = dict.fromkeys([*(caught(table, self.at, self.radius) if self.at else ()), *self.inside])
        explode(table, None, Hit("", self.damage), list(victims), self.at)
        shockwave(table, self.at, self.radius, self.damage)


ACTIONS = (Throw, Blast)
