"""Explosions, which fall off by zone: the map's Blast tool, and weapons that attack a zone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from tracker.core.actions.common import OptionalTarget
from tracker.core.actions.map_tools import Where
from tracker.core.combat import gas
from tracker.core.combat.areas import area_outcome, in_place, mark_landing
from tracker.core.combat.chance import roll_among
from tracker.core.combat.weapons import WeaponChoice
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.display import Mark, Outcome, Preview, Tone
from tracker.core.engine.fields import Rare, Several, Values
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.state.log import Term
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.core.text.wording import count, listed
from tracker.rules.zones.mechanics import areas, checks, damage, hazards, ranges, weapons
from tracker.rules.zones.mechanics.attack import Attack
from tracker.rules.zones.mechanics.ranges import BandChoice
from tracker.rules.zones.model.combatant import Fighter
from tracker.rules.zones.model.conditions import can_be_hurt
from tracker.rules.zones.model.gear import Band, Weapon
from tracker.rules.zones.model.table import Game

_MOST_FRIENDS_NAMED = 2


def strength(rating: int, zones: int) -> int:
    """A blast's AP and damage: 2 less next door, and 1 less for each zone after that."""
    return rating if zones == 0 else max(0, rating - 1 - zones)


def _caught(rating: int, away: Mapping[Id, int]) -> dict[Id, int]:
    return {who: force for who, zones in away.items() if (force := strength(rating, zones))}


def _summary(rating: int, away: Mapping[Id, int]) -> str:
    caught = [f"{ref(who)} at {force}" for who, force in _caught(rating, away).items()]
    return f"hits {listed(caught) or 'nobody'}"


def _marks(table: Game, centre: Point | None, rating: int) -> tuple[Mark, ...]:
    if centre is None or not rating:
        return ()
    origin = table.space.place_at(centre)
    if origin is None:
        rings = ((zones, strength(rating, zones)) for zones in range(rating))
        return tuple(
            Mark("circle", (centre,), f"Blast {force}", "bad", (zones + 0.5) * ranges.ZONE_METRES)
            for zones, force in rings
            if force
        )
    marks = []
    for place, force in _caught(rating, table.space.steps_from(origin)).items():
        outline = table.space.outline(place)
        tone: Tone = "bad" if place == origin else "warn"
        # Tokens gather in the middle, so the figure goes near the top right.
        left, top, right, bottom = geometry.bounds(outline)
        corner = (right - (right - left) / 5, top + (bottom - top) / 10)
        spot = corner if geometry.contains(outline, corner) else table.space.centre(place)
        marks += [Mark("area", outline, tone=tone), Mark("badge", (spot,), f"Blast {force}", tone)]
    return tuple(marks)


def _hits(weapon: Weapon, away: Mapping[Id, int]) -> list[damage.Hit]:
    """One for each who is caught. A blast falls off by zone; all else stays in the zone where it lands."""
    hits = []
    for who, zones in away.items():
        stun = 0 if zones or weapon.payload else weapon.stun
        hit = damage.Hit(
            who, 0 if zones or weapon.payload else weapon.damage, weapon.ap, stun, fiery=weapon.fire > 0
        )
        if weapon.blast:
            force = strength(weapon.blast, zones)
            working = [Term("BR", weapon.blast)]
            if zones:
                working.append(Term(f"fall-off ({count(zones, 'zone')})", force - weapon.blast))
            hit = replace(hit, damage=force, ap=force, working=tuple(working))
        if hit.damage or hit.stun:
            hits.append(hit)
    return hits


def _strike(table: Game, hits: Sequence[damage.Hit]) -> None:
    if not hits:
        table.announce("nobody is caught")
    damage.inflict(table, hits, named=True)


class Blast(Action):
    verb = "blast"
    aliases = ("explosion",)
    words = ("at", "rating", "inside")
    title = "Blast"
    help = "Full BR in its zone, 2 less next door, then 1 less a zone."
    shown = "tool"
    at: Where = None
    rating: Annotated[int, Field(title="BR", description="Blast rating.", ge=1, le=30)] = 3
    inside: Annotated[Several, Field(title="In its zone")] = ()
    near: Annotated[Several, Rare(), Field(title="1 zone away")] = ()
    far: Annotated[Several, Rare(), Field(title="2 zones away")] = ()
    further: Annotated[Several, Rare(), Field(title="3 zones away")] = ()
    spare: Annotated[Several, Rare(), Field(title="Leave out")] = ()

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        if table.board.mapped:
            return ["at", "rating", "spare"]
        return ["rating", "inside", "near", "far", "further"]

    def _away(self, table: Game) -> dict[Id, int]:
        rings = enumerate((self.inside, self.near, self.far, self.further))
        ticked = {table.get(who).id: zones for zones, ring in reversed(list(rings)) for who in ring}
        away = (areas.zones_from(table, self.at) if self.at else {}) | ticked
        return {who: zones for who, zones in away.items() if who not in self.spare}

    def preview(self, table: Game) -> Preview:
        away = self._away(table)
        summary = f"It {_summary(self.rating, away)}" if self.at or away else ""
        return Preview(summary=summary, marks=_marks(table, self.at, self.rating))

    def run(self, table: Game) -> None:
        away = self._away(table)
        if self.at is None and not away:
            raise Refusal("Pick a zone on the map." if table.board.mapped else "Tick who is in the blast.")
        table.begin(f"A blast of BR {self.rating}{in_place(table, self.at)}")
        _strike(table, _hits(Weapon(name="Blast", blast=self.rating), away))


class Throw(Attack):
    verb = "throw"
    aliases = ("throws", "launch", "launches")
    words = ("target", "at")
    title = "Throw or launch"
    help = "A slow action, at a zone. A miss lands in a zone next to it."
    hit_means = "catches a foe"
    misses_land = True
    target: OptionalTarget = None
    at: Where = None
    weapon: WeaponChoice = None
    band: BandChoice = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = weapons.in_hand(table, values)
        return weapon is not None and weapon.area

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return [
            *(["at"] if table.position(values["who"]) else ["target", "band"]),
            "weapon",
            "push",
            "stress",
        ]

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        known = table.has(values.get("target")) and ranges.known_band(table, values["who"], values["target"])
        return {"band": known or "medium"}

    def _held(self, table: Game) -> Weapon:
        return weapons.choose(table, self.who, self.weapon, lambda weapon: weapon.area, "to throw or launch")

    def _centre(self, table: Game) -> Point | None:
        return self.at or (table.position(self.target) if self.target else None)

    def _band(self, table: Game) -> Band:
        here, there = table.position(self.who), self._centre(table)
        if here and there:
            return ranges.band_between(table, here, there)
        return (
            self.band
            or (ranges.known_band(table, self.who, self.target) if self.target else None)
            or "medium"
        )

    def pool(self, table: Game) -> checks.Pool:
        return weapons.attack_pool(table, self.who, self._held(table), self._band(table))

    def preview(self, table: Game) -> Preview:
        """Friends are named, and opponents only counted, so that the line stays short."""
        weapon, centre = self._held(table), self._centre(table)
        notes = [weapon.effect]
        if centre and not weapon.payload:
            caught = [table.get(hit.target) for hit in _hits(weapon, areas.zones_from(table, centre))]
            friends = [sheet.ref for sheet in caught if sheet.side == table.get(self.who).side]
            foes = count(len(caught) - len(friends), "foe")
            if len(friends) > _MOST_FRIENDS_NAMED:
                friends = [count(len(friends), "friend")]
            notes.append(f"catches {listed([foes, *friends]) if caught else 'nobody'}")
        return self.pool_preview(table, *notes)._replace(marks=_marks(table, centre, weapon.blast))

    def run(self, table: Game) -> Outcome:
        weapon, centre = self._held(table), self._centre(table)
        if centre is None and self.target is None:
            raise Refusal("Pick a zone on the map, or a target.")
        pool = self.adjusted_pool(table)
        weapons.ready(table, self.who, weapon)
        aim = table.space.describe(centre) if centre else ref(self.target or "")
        doing = f"{ref(self.who)} {'throws' if weapon.use == 'thrown' else 'fires'}"
        # A weapon's name would tell the players which gas it holds.
        told = f"{doing} a canister at {aim}" if weapon.payload else ""
        self.begin_entry(table, f"{doing} the {weapon.name} at {aim}", told)
        return self.resolve(table, weapon, pool)

    def reach(self, table: Game, weapon: Weapon) -> None:
        band = self._band(table)
        _warn_if_out_of_reach(table, self.who, weapon, band, self._centre(table))
        if self.target:
            ranges.remember(table, self.who, self.target, band)

    def land(self, table: Game, weapon: Weapon, successes: int) -> Outcome:
        centre, before = self._centre(table), table.everyone()
        if centre:
            centre = centre if successes else _stray(table, centre)
            mark_landing(table, centre, weapon.name)
            away = areas.zones_from(table, centre)
        else:
            away = self._around_target(table, on_target=successes > 0)
        hits, inside = _hits(weapon, away), tuple(who for who, zones in away.items() if zones == 0)
        caught = [hit.target for hit in hits]
        self.provoke(table, caught)
        if weapon.payload:
            cloud = gas.release(
                table, weapon.payload, centre, inside=() if centre else inside, strength=weapon.stun
            )
            gassed = [who for who in table.board.clouds[cloud].dosed if who not in caught]
            self.provoke(table, gassed)
            caught += gassed
        if weapon.blast or hits or not (weapon.payload or weapon.fire):
            _strike(table, hits)
        hazards.ignite(table, centre, weapon.fire, inside)
        return self._outcome(table, before, caught)

    def _outcome(self, table: Game, before: Sequence[Fighter], caught: Sequence[Id]) -> Outcome:
        """For the odds: what it did to each side, wherever it landed."""
        pairs = ((sheet, table.get(sheet.id)) for sheet in before if sheet.id in caught)
        harm = {
            now.id: Outcome(True, then.health - now.health, bool(then.health and not now.health))
            for then, now in pairs
        }
        foe_caught = any(table.get(who).side != table.get(self.who).side for who in harm)
        return area_outcome(table, self.who, foe_caught, harm)

    def _around_target(self, table: Game, *, on_target: bool) -> dict[Id, int]:
        """Zones away, with no map: the GM ticks the target's zone, and remembered ranges give the rest."""
        known = areas.zones_from(table, None, around=self.target)
        options = [Option(c.id, c.name) for c in table.everyone() if can_be_hurt(c)]
        question = f"Who is in {ref(self.target or '')}'s zone?"
        inside = table.tick(question, options, [who for who in known if known[who] == 0])
        away = {who: zones for who, zones in known.items() if zones} | dict.fromkeys(inside, 0)
        return {who: zones if on_target else zones + 1 for who, zones in away.items()}


class Flame(Attack):
    verb = "flame"
    aliases = ("flames",)
    words = ("at",)
    title = "Flame a zone"
    help = "A slow action. A hit sets the zone alight, whether or not anyone is in it."
    key = ""
    hit_means = "catches"
    at: Annotated[Point, Field(title="Where")]
    weapon: WeaponChoice = None

    @classmethod
    def fits(cls, weapon: Weapon) -> bool:
        return weapon.fire > 0 and weapon.use == "ranged" and not weapon.area

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = weapons.in_hand(table, values)
        return weapon is not None and cls.fits(weapon) and table.board.mapped

    def _held(self, table: Game) -> Weapon:
        return weapons.choose(table, self.who, self.weapon, self.fits, "that starts a fire")

    def _band(self, table: Game) -> Band:
        here = table.position(self.who)
        return ranges.band_between(table, here, self.at) if here else "medium"

    def pool(self, table: Game) -> checks.Pool:
        return weapons.attack_pool(table, self.who, self._held(table), self._band(table))

    def preview(self, table: Game) -> Preview:
        place = table.space.place_at(self.at)
        marks = (Mark("area", table.space.outline(place), tone="fire"),) if place else ()
        notes = (self._band(table).capitalize(), f"FIR {self._held(table).fire}")
        return self.pool_preview(table, *notes)._replace(marks=marks)

    def run(self, table: Game) -> Outcome:
        if table.space.place_at(self.at) is None:
            raise Refusal("Pick a zone on the map.")
        weapon, pool = self._held(table), self.adjusted_pool(table)
        weapons.ready(table, self.who, weapon)
        self.begin_entry(table, f"{ref(self.who)} fires the {weapon.name} at {table.space.describe(self.at)}")
        return self.resolve(table, weapon, pool)

    def reach(self, table: Game, weapon: Weapon) -> None:
        _warn_if_out_of_reach(table, self.who, weapon, self._band(table), self.at)

    def land(self, table: Game, weapon: Weapon, successes: int) -> Outcome:
        hazards.ignite(table, self.at, weapon.fire, ())
        return Outcome(hit=True)


def _warn_if_out_of_reach(table: Game, who: Id, weapon: Weapon, band: Band, at: Point | None) -> None:
    if ranges.bands_beyond(band, weapon.furthest):
        table.warn(f"That is {band.capitalize()} range, beyond the reach of the {weapon.name}.")
    if not ranges.clear_line(table, table.position(who), at):
        table.warn("There is a wall in the way.")


def _stray(table: Game, centre: Point) -> Point:
    space, place = table.space, table.space.place_at(centre)
    if place is None:
        return gas.scatter(table, None, centre)[0]
    around = space.neighbours(place) or [place]
    place = around[roll_among(table, "for where it lands", [space.name(p) for p in around], by_name=True)]
    table.announce(f"it lands in {space.name(place)}")
    return space.centre(place)
