"""Grenades and blasts. The rules have none, so all of this is our default."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from tracker.core.actions.map_tools import Inside, Where, spot_or_ticks
from tracker.core.combat import gas, movement
from tracker.core.combat.areas import area_outcome, in_place, mark_landing, names_or_nobody, require_area
from tracker.core.combat.bookkeeping import record
from tracker.core.combat.turn_state import update_turn
from tracker.core.combat.weapons import WeaponChoice, swapped
from tracker.core.dice.questions import HIT_OR_MISS, Option, Roll
from tracker.core.engine.action import Action
from tracker.core.engine.display import Mark, Outcome, Preview
from tracker.core.engine.fields import Unit, Values
from tracker.core.map import geometry
from tracker.core.state.log import Term
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.core.text.wording import listed
from tracker.rules.tactical.actions.task import Commit, Task
from tracker.rules.tactical.mechanics import checks, damage, ranges, weapons
from tracker.rules.tactical.mechanics.attack import repeat_penalty
from tracker.rules.tactical.mechanics.checks import Check
from tracker.rules.tactical.mechanics.damage import Hit
from tracker.rules.tactical.model.conditions import PRONE
from tracker.rules.tactical.model.gear import Amount, Weapon
from tracker.rules.tactical.model.table import Game

_SAY_WHO = "Say who is in the blast."


def caught(table: Game, at: Point | None, radius: float, inside: Sequence[Id]) -> list[Id]:
    """Those whom the GM named, and all within the radius whom no wall shields."""
    placed = ((c.id, table.position(c.id)) for c in table.everyone() if c.arrives is None and c.out != "Fled")
    near = [
        who
        for who, spot in placed
        if at and spot and table.space.distance(at, spot) <= radius and table.space.line_of_fire(at, spot)
    ]
    return list(dict.fromkeys([*(table.get(who).id for who in inside), *near]))


def _hit_on(table: Game, who: Id, at: Point | None, radius: float, force: int) -> Hit:
    """A blast's hit: halved in the outer half of the radius and when prone, less the cover's durability."""
    hit, spot = Hit(who, (Term("Blast", force),)), table.position(who)
    if at and spot and table.space.distance(at, spot) > radius / 2:
        hit = hit.halved("in the outer half")
    if table.get(who).has(PRONE):
        hit = hit.halved("for lying prone")
    thing = movement.cover_against(table, who, at)
    if thing is None or not thing.durability:
        return hit
    stopped = min(thing.durability, hit.damage[0].value)
    movement.wear_cover(table, thing, stopped)
    return Hit(who, (*hit.damage, Term(thing.name, -stopped)), source=hit.source)


def explode(
    table: Game, at: Point | None, radius: float, force: int, victims: Sequence[Id]
) -> dict[Id, Outcome]:
    if not victims:
        table.announce("nobody is caught")
    return {who: damage.land(table, _hit_on(table, who, at, radius, force), named=True) for who in victims}


def _preview(table: Game, at: Point | None, radius: float, inside: Sequence[Id]) -> Preview:
    marks = (Mark("circle", (at,), tone="fire", radius=radius),) if at else ()
    return Preview(summary=f"Catches {names_or_nobody(caught(table, at, radius, inside))}", marks=marks)


class Blast(Action):
    verb = "blast"
    words = ("at", "damage", "inside")
    title = "Blast"
    help = "An explosion: full damage within half the radius, and half beyond."
    shown = "tool"
    at: Where = None
    damage: Annotated[Amount, Field(title="Damage")] = 6
    radius: Annotated[float, Unit(), Field(title="Radius", gt=0, le=1000)] = 15
    inside: Inside = ()

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return spot_or_ticks(table, super().asks(table, values))

    def preview(self, table: Game) -> Preview:
        return _preview(table, self.at, self.radius, self.inside)

    def run(self, table: Game) -> None:
        require_area(table, self.at or self.inside, _SAY_WHO)
        table.begin(f"A blast{in_place(table, self.at)}")
        explode(table, self.at, self.radius, self.damage, caught(table, self.at, self.radius, self.inside))


class ThrowGrenade(Task):
    verb = "grenade"
    aliases = ("lob", "lobs")
    words = ("at", "inside")
    title = "Throw a grenade"
    undo_label = "{who}'s grenade"
    help = "One action. PHYS or REF against its Use DC. A miss scatters."
    shown = "bar"
    group = "Attacks"
    key = "S"
    attack = True
    hit_means = "on target"
    weapon: WeaponChoice = None
    at: Where = None
    inside: Inside = ()
    commit: Commit = False

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(weapons.chosen(table, values).blast)

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return spot_or_ticks(table, super().asks(table, values))

    def _grenade(self, table: Game) -> Weapon:
        return weapons.find(table, self.who, self.weapon, lambda weapon: bool(weapon.blast), "make a blast")

    def plain_check(self, table: Game) -> Check:
        sheet = table.get(self.who)
        skill = sheet.better_attribute
        terms = checks.own_modifiers(table, self.who, skill, attack=True)
        if table.acting(self.who) and sheet.turn.attacks:
            terms += (repeat_penalty(table, sheet.turn.attacks),)
        dc = self._grenade(table).use_dc
        return Check(self.who, "Throw", "to throw the grenade", skill, dc, terms, "attack", HIT_OR_MISS)

    def preview(self, table: Game) -> Preview:
        roll, area = super().preview(table), _preview(table, self.at, self._grenade(table).blast, self.inside)
        return roll._replace(summary=f"{roll.summary} · {area.summary}", marks=area.marks)

    def run(self, table: Game) -> Outcome:
        require_area(table, self.at or self.inside, _SAY_WHO)
        grenade, here = self._grenade(table), table.position(self.who)
        ranges.warn_if_spot_out_of_reach(table, self.who, self.at, grenade.range)
        aim = table.space.describe(self.at) if self.at else listed(map(ref, self.inside))
        on_target = self.attempt(table, f"{ref(self.who)} throws {grenade.name} at {aim}").passed
        self._use_up(table, grenade)
        at, inside = self.at, self.inside
        if not on_target:
            table.announce("it scatters")
            at, inside = self._scattered(table, here), self._still_caught(table)
        mark_landing(table, at, grenade.name)
        harm = {}
        if force := weapons.damage_of(table.get(self.who), grenade):
            harm = explode(table, at, grenade.blast, force, caught(table, at, grenade.blast, inside))
        if grenade.gas != "none":
            gas.release(table, grenade.gas, at, inside=tuple(inside), strength=2, radius=grenade.blast)
        return area_outcome(table, self.who, on_target, harm)

    def _use_up(self, table: Game, grenade: Weapon) -> None:
        sheet = table.get(self.who)
        table.update(self.who, hidden=False)
        if table.acting(self.who):
            update_turn(table, self.who, attacks=sheet.turn.attacks + 1)
        if grenade.count and grenade.count > 1:
            record(table, self.who, weapons=swapped(sheet.weapons, grenade.but(count=grenade.count - 1)))
        else:
            kept = [w for w in sheet.weapons if w != grenade]
            record(
                table, self.who, weapons=kept, hands=[w.name for w in sheet.in_hand if w != grenade] or None
            )

    def _scattered(self, table: Game, thrower: Point | None) -> Point | None:
        if self.at is None:
            return None
        way, far = table.roll_all(
            [Roll(None, "for the scatter's direction"), Roll(None, "for how far it scatters", "1d3")]
        )
        row = table.chart("scatter").at(way.value)
        feet = far.value * table.figure("Feet for a step of scatter", "ammunition")
        degrees = (geometry.bearing(thrower, self.at) if thrower else 0) + row.number("Degrees")
        spot = geometry.towards(self.at, degrees, feet)
        clear = table.space.line_of_fire(self.at, spot)
        table.step(
            "Scatter", text=f"{feet} ft {row.text('Direction')}" + ("" if clear else ", but a wall stops it")
        )
        return spot if clear else self.at

    def _still_caught(self, table: Game) -> tuple[Id, ...]:
        options = [Option(who, ref(who)) for who in self.inside]
        return table.tick("It scatters. Who is still in the blast?", options)


ACTIONS = (ThrowGrenade, Blast)
