"""Grenades and rockets, and the GM's Blast and EMP tools."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.actions.common import OptionalTarget, without
from tracker.core.actions.map_tools import Inside, Where
from tracker.core.combat import fire, gas
from tracker.core.combat.areas import in_place, mark_landing
from tracker.core.combat.ranges import GivenRange
from tracker.core.combat.weapons import WeaponChoice
from tracker.core.dice import expression
from tracker.core.dice.expression import DiceText
from tracker.core.engine.display import Outcome, Preview
from tracker.core.engine.fields import Unit, Values
from tracker.core.errors import Refusal
from tracker.core.state.log import total
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.rules.cinematic.explosives import charges
from tracker.rules.cinematic.mechanics import areas, driving, ranges, weapons
from tracker.rules.cinematic.mechanics.area_odds import AreaAttack
from tracker.rules.cinematic.mechanics.areas import GRENADE_METRES, AreaTool
from tracker.rules.cinematic.mechanics.attack import (
    FacingChoice,
    begin_attack,
    offered_modifiers,
    shows_a_facing,
)
from tracker.rules.cinematic.mechanics.gunfire import Gunfire
from tracker.rules.cinematic.mechanics.hits import Hit
from tracker.rules.cinematic.mechanics.ranges import BandChoice
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.gear import Weapon
from tracker.rules.cinematic.model.table import Game
from tracker.rules.cinematic.model.vehicle import Facing
from tracker.rules.cinematic.space import weightless

INCENDIARY_FIR = 2
DIRECT_HIT_METRES = 1


def goal(table: Game, target: Id | None, centre: Point | None) -> str:
    return f"at {ref(target)}" if target else f"into {table.space.describe(centre or (0, 0))}"


class _AtSomeone(Gunfire):
    """A rocket or grenade that is aimed at a combatant is rolled against their defence, as a shot is."""

    use = "area"


class Throw(AreaAttack):
    verb = "throw"
    aliases = ("throws", "launch", "grenade")
    words = ("target", "at")
    title = "Throw or launch"
    undo_label = "{who}'s grenade"
    help = "Against a target's defence, or the range's difficulty for a place. A miss scatters."
    shown = "bar"
    group = "Attacks"
    key = "S"
    target: OptionalTarget = None
    at: Where = None
    weapon: WeaponChoice = None
    band: BandChoice = None
    range: GivenRange = None
    aimed: Annotated[
        bool,
        Field(title="At whoever is there", description="Against their defence. Untick to aim at the ground."),
    ] = False
    facing: FacingChoice = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = weapons.in_hand(table, values)
        return weapon is not None and weapons.suits(weapon, "area")

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        mapped = table.position(values["who"]) and not table.scene.chase
        there = _standing_at(table, values["who"], values.get("at"))
        target = there if mapped else values.get("target")
        names = (
            ["at", "weapon", "aimed", "facing"] if mapped else ["target", "weapon", "band", "range", "facing"]
        )
        return without(names, aimed=not there, facing=not shows_a_facing(table, values["who"], target))

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        who, target = values["who"], values["target"] if table.has(values.get("target")) else None
        held = weapons.wield(table, who, values.get("weapon"), "area")
        band = ranges.band_at(table, held, ranges.distance_to(table, held, target, None, None))
        return {"band": band.name, "aimed": True, "facing": driving.facing_shown(table, who, target or who)}

    def _at_someone(self, table: Game) -> _AtSomeone | None:
        """None if it is aimed at a place."""
        target = self.target
        if self.at:
            target = _standing_at(table, self.who, self.at) if self.aimed else None
        if target is None or target == self.who:
            return None
        fields = self.model_dump(include={"who", "weapon", "band", "range", "facing", "off", "extra"})
        return _AtSomeone(**fields, target=areas.outermost(table, target)).as_declared(table)

    def _centre(self, table: Game) -> Point | None:
        on_map = self.target and driving.ahead(table, self.who, self.target) is None
        return self.at or (table.position(self.target) if self.target and on_map else None)

    def _metres(self, table: Game, held: Wielded) -> float:
        here, there = table.position(self.who), self._centre(table)
        measured = table.space.distance(here, there) if here and there and self.range is None else self.range
        return ranges.distance_to(table, held, self.target, measured, self.band)

    def preview(self, table: Game) -> Preview:
        held = weapons.wield(table, self.who, self.weapon, "area")
        blast = areas.blast_preview(table, self._centre(table), areas.radius_of(held.weapon))
        if shot := self._at_someone(table):
            terms, _, summary, _ = shot.preview(table)
        else:
            terms, band = tuple(weapons.attack_terms(table, held)), self._band(table, held)
            summary = f"= {total(self.adjusted(terms))} against {band.difficulty} ({band.name})"
        return Preview(terms, offered_modifiers(table, "ranged"), f"{summary}. {blast.summary}", blast.marks)

    def _band(self, table: Game, held: Wielded) -> ranges.Band:
        return ranges.band_at(table, held, self._metres(table, held))

    def _begin_entry(self, table: Game, held: Wielded, where: str) -> None:
        doing = "throws" if held.weapon.use == "thrown" else "fires"
        # A weapon's name would tell the players which gas it holds.
        told = f"{ref(self.who)} {doing} a canister {where}" if held.weapon.payload else ""
        table.begin(f"{ref(self.who)} {doing} their {held.weapon.name} {where}", told=told)

    def run(self, table: Game) -> Outcome:
        held, centre = weapons.wield(table, self.who, self.weapon, "area"), self._centre(table)
        if centre is None and self.target is None:
            raise Refusal("Pick a spot on the map, or a target, for it to land by.")
        shot = self._at_someone(table)
        if shot:
            terms = shot.take_aim(table, held)
        else:
            terms = self.adjusted(weapons.attack_terms(table, held))
            ranges.warn_if_beyond(table, held, self._metres(table, held))
            ranges.warn_if_walled(table, self.who, centre, "that spot")
        if not begin_attack(table, held, 1, self.off):
            return Outcome()
        weapons.spend_rounds(table, held, 1)
        target, margin, astray = shot.target if shot else self.target, 0, 0
        self._begin_entry(table, held, goal(table, target, centre))
        if shot:
            exchange = shot.exchange(table, held, terms, shot.defence_terms(table))
            on_target, margin = exchange.hit, max(0, exchange.margin or 0)
        else:
            difficulty = self._band(table, held).difficulty
            on_target = areas.aim_at_a_place(table, held.user, terms, difficulty, "Combat").passed
        if on_target:
            table.announce("on target")
        else:
            centre, astray = areas.scattered(table, held.user, centre)
        weapon = weapons.as_fired(table, held)
        outcome = go_off(table, held.user, weapon, centre, target, astray, facing=self.facing, margin=margin)
        weightless.recoil(table, held, target, volley=False)
        return outcome


def _standing_at(table: Game, attacker: Id, spot: Point | None) -> Id | None:
    """Whose token was clicked, which gives their very spot."""
    there = (c.id for c in table.fighting() if spot and c.at == tuple(spot) and c.id != attacker)
    return next(there, None)


def go_off(
    table: Game,
    roller: Id | None,
    weapon: Weapon,
    centre: Point | None,
    target: Id | None,
    astray: int = 0,
    *,
    facing: Facing | None = None,
    margin: int = 0,
) -> Outcome:
    """Detonate a grenade, rocket or shell. The attack's `margin` counts only for a direct hit."""
    radius = areas.radius_of(weapon)
    mark_landing(table, centre, weapon.name)
    victims = areas.within(
        table, centre, radius, () if centre else areas.ask_who(table, target, radius, astray)
    )
    if weapon.payload:
        gas.release(table, weapon.payload, centre, inside=() if centre else tuple(victims), radius=radius)
        return Outcome(hit=bool(victims), out=any(table.out(who) for who in victims))
    place = table.space.place_at(centre)
    if weapon.damage_type == "fire" and place and place not in table.board.fires:
        fire.set_fir(table, place, INCENDIARY_FIR)
        table.outcome(f"{table.space.name(place)} catches fire", told="a fire starts")
    struck = areas.within(table, centre, DIRECT_HIT_METRES)
    if target and table.has(target) and not (centre or astray):
        struck = [areas.outermost(table, target)]
    from_above = weapon.bomb or weapon.special in ("mortar", "artillery")
    hits = []
    for who in victims:
        hit = weapons.hit_with(table, weapon, roller, who)
        if centre and who not in struck:
            hit = hit._replace(facing=driving.facing_towards(table, who, centre))
        hit = hit._replace(facing=facing or ("top" if from_above else hit.facing))
        if who in struck:
            # A rocket has to get there; what is lobbed comes down where it bursts.
            flat = weapon.use == "ranged" and not from_above
            hits.append(hit._replace(direct=True, margin=margin, origin=hit.origin if flat else centre))
        else:
            hits.append(hit._replace(anti_vehicle=False, origin=centre))
    outcome = areas.explode(table, roller, hits)
    if weapon.special == "EMP" or expression.parse(weapon.damage).highest > 0:
        charges.shockwave(table, centre, radius, weapon.damage, radio=weapon.special == "EMP")
    return outcome


class Blast(AreaTool):
    verb = "blast"
    words = ("at", "damage", "inside")
    title = "Blast"
    help = "An explosion from any source. Each one caught is hit once, through their own cover and armour."
    shown = "tool"
    noun = "blast"
    damage: Annotated[DiceText, Field(title="Damage")] = "7d6"
    radius: Annotated[float, Unit(), Field(title="Radius", gt=0, le=10_000)] = GRENADE_METRES
    inside: Inside = ()

    def preview(self, table: Game) -> Preview:
        return areas.blast_preview(table, self.at, self.radius)

    def run(self, table: Game) -> None:
        victims = self.victims(table, self.radius, self.inside)
        table.begin(f"A blast{in_place(table, self.at)}")
        areas.explode(table, None, [areas.hit_from_spot(table, who, self.damage, self.at) for who in victims])
        charges.shockwave(table, self.at, self.radius, self.damage)


class Pulse(AreaTool):
    verb = "emp"
    words = ("at", "radius", "inside")
    title = "EMP"
    help = "Shuts down vehicles and unshielded cyberware for a time."
    shown = "fight"
    noun = "pulse"
    group = "Explosives"
    radius: Annotated[float, Unit(), Field(title="Radius", gt=0, le=100_000)] = 10
    inside: Inside = ()

    def preview(self, table: Game) -> Preview:
        return areas.blast_preview(table, self.at, self.radius)

    def run(self, table: Game) -> None:
        near = self.victims(table, self.radius, self.inside)
        table.begin("An electromagnetic pulse")
        areas.explode(table, None, [Hit(who, "0", special="EMP") for who in near])
        charges.shockwave(table, self.at, self.radius, "0", radio=True)
