"""Grenades and rockets, and the GM's Blast and EMP tools."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.actions.map_tools import Inside, Where
from tracker.core.combat import fire, gas
from tracker.core.combat.ranges import GivenRange
from tracker.core.combat.weapons import WeaponChoice
from tracker.core.dice import expression
from tracker.core.dice.expression import DiceText
from tracker.core.engine.action import Rolling
from tracker.core.engine.display import Outcome, Preview
from tracker.core.engine.fields import Pick, Unit, Values, targets
from tracker.core.errors import Refusal
from tracker.core.state.log import total
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.rules.cinematic.explosives import charges
from tracker.rules.cinematic.mechanics import area_odds, areas, checks, ranges, weapons
from tracker.rules.cinematic.mechanics.areas import GRENADE_METRES, AreaTool
from tracker.rules.cinematic.mechanics.attack import begin_attack, give_away, offered_modifiers
from tracker.rules.cinematic.mechanics.hits import Hit
from tracker.rules.cinematic.mechanics.ranges import BandChoice
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.game import Game
from tracker.rules.cinematic.model.gear import Weapon

INCENDIARY_FIR = 2
DIRECT_HIT_METRES = 1


class Throw(Rolling):
    verb = "throw"
    aliases = ("throws", "launch", "grenade")
    words = ("target", "at")
    title = "Throw or launch"
    undo_label = "{who}'s grenade"
    help = "A roll against the range's difficulty. A miss scatters."
    shown = "bar"
    group = "Attacks"
    key = "S"
    attack = True
    hit_means = area_odds.HIT_MEANS
    target: Annotated[Id | None, Pick(targets, combatants=True), Field(title="Target")] = None
    at: Where = None
    weapon: WeaponChoice = None
    band: BandChoice = None
    range: GivenRange = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = weapons.in_hand(table, values)
        return weapon is not None and weapons.suits(weapon, "area")

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        mapped = table.position(values["who"]) and not table.scene.chase
        return ["at", "weapon"] if mapped else ["target", "weapon", "band", "range"]

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        held = weapons.wield(table, values["who"], values.get("weapon"), "area")
        target = values["target"] if table.has(values.get("target")) else None
        return {"band": ranges.band_at(table, held, ranges.distance_to(table, held, target, None, None)).name}

    def _centre(self, table: Game) -> Point | None:
        on_map = self.target and ranges.ahead(table, self.who, self.target) is None
        return self.at or (table.position(self.target) if self.target and on_map else None)

    def _metres(self, table: Game, held: Wielded) -> float:
        here, there = table.position(self.who), self._centre(table)
        measured = table.space.distance(here, there) if here and there and self.range is None else self.range
        return ranges.distance_to(table, held, self.target, measured, self.band)

    def preview(self, table: Game) -> Preview:
        held = weapons.wield(table, self.who, self.weapon, "area")
        terms, band = (
            weapons.attack_terms(table, held),
            ranges.band_at(table, held, self._metres(table, held)),
        )
        blast = areas.blast_preview(table, self._centre(table), areas.radius_of(held.weapon))
        summary = f"= {total(self.adjusted(terms))} against {band.difficulty} ({band.name}). {blast.summary}"
        return Preview(tuple(terms), offered_modifiers(table, "ranged"), summary, blast.marks)

    def trial(self, table: Game) -> Outcome:
        return area_odds.trial(table, self)

    def run(self, table: Game) -> Outcome:
        held, centre = weapons.wield(table, self.who, self.weapon, "area"), self._centre(table)
        if centre is None and self.target is None:
            raise Refusal("Pick a spot on the map, or a target, for it to land by.")
        terms, metres = self.adjusted(weapons.attack_terms(table, held)), self._metres(table, held)
        ranges.warn_if_beyond(table, held, metres)
        weapons.spend_rounds(table, held, 1)
        begin_attack(table, held)
        give_away(table, self.who)
        doing = "throws" if held.weapon.use == "thrown" else "fires"
        goal = f"at {ref(self.target)}" if self.target else f"into {table.space.describe(centre or (0, 0))}"
        # A weapon's name would tell the players which gas it holds.
        told = f"{ref(self.who)} {doing} a canister {goal}" if held.weapon.payload else ""
        table.begin(f"{ref(self.who)} {doing} their {held.weapon.name} {goal}", told=told)
        difficulty = ranges.band_at(table, held, metres).difficulty
        (rolled,) = checks.roll_with_luck(
            table, [areas.roll_at_a_place(held.user, "to hit", terms, difficulty)]
        )
        if checks.judge(table, "Attack", rolled, difficulty, "Combat").passed:
            table.announce("on target")
            return go_off(table, held.user, held.weapon, centre, self.target)
        centre, astray = areas.scattered(table, held.user, centre)
        return go_off(table, held.user, held.weapon, centre, self.target, astray)


def go_off(
    table: Game, roller: Id | None, weapon: Weapon, centre: Point | None, target: Id | None, astray: int = 0
) -> Outcome:
    radius = areas.radius_of(weapon)
    victims = areas.caught(table, centre, radius) if centre else areas.ticked(table, target, radius, astray)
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
    struck = areas.caught(table, centre, DIRECT_HIT_METRES) if centre else [] if astray else [target]
    direct: dict[Id | None, Hit] = {
        who: model._replace(anti_vehicle=weapon.anti_vehicle, direct=True) for who in struck
    }
    outcome = areas.explode(table, roller, model, victims, centre, direct)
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
        table.begin("A blast" + (f" in {table.space.describe(self.at)}" if self.at else ""))
        areas.explode(table, None, Hit("", self.damage), victims, self.at)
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
        riders = [c.id for c in table.everyone() if c.aboard in near and c.id not in near]
        areas.explode(table, None, Hit("", "0", special="EMP"), near + riders, self.at)
        charges.shockwave(table, self.at, self.radius, "0", radio=True)
