"""Suppressive fire, grazing fire and fire corridors: strips of ground that a gun sweeps."""

from collections.abc import Callable, Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from tracker.core.actions.common import without
from tracker.core.actions.map_tools import Inside
from tracker.core.combat import movement
from tracker.core.combat.areas import names_or_nobody
from tracker.core.combat.weapons import WeaponChoice
from tracker.core.dice.questions import Option, Roll
from tracker.core.engine.action import Action
from tracker.core.engine.display import Mark, Preview
from tracker.core.engine.fields import Pick, Unit, Values, Who
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.cinematic import nerve
from tracker.rules.cinematic.actions import attacks
from tracker.rules.cinematic.mechanics import (
    action_costs,
    areas,
    checks,
    cover,
    damage,
    firing,
    stats,
    weapons,
)
from tracker.rules.cinematic.mechanics.attack import begin_attack, begin_entry, give_away, take_up
from tracker.rules.cinematic.mechanics.hits import Hit
from tracker.rules.cinematic.mechanics.outcomes import names
from tracker.rules.cinematic.mechanics.weapons import Wielded, cease_fire
from tracker.rules.cinematic.model.conditions import defenceless, helpless
from tracker.rules.cinematic.model.gear import LEGS
from tracker.rules.cinematic.model.scene import Lane
from tracker.rules.cinematic.model.table import Game, crew, is_person, person


def fire_value(lane: Lane) -> int:
    return int(lane.rounds / max(1, lane.width))


def mark_of(gunner: Id, lane: Lane) -> Mark:
    waiting = lane.kind == "fire corridor"
    label = lane.kind.capitalize() + ("" if waiting else f" {fire_value(lane)}")
    return Mark("area", lane.outline, label, "info" if waiting else "bad", public=not waiting, owner=gunner)


def _put(table: Game, gunner: Id, lane: Lane) -> None:
    table.update_scene(lanes={**table.scene.lanes, gunner: lane})


def under_fire(
    table: Game, gunner: Id, holds: Callable[[Point], bool], ticked: Sequence[Id] = ()
) -> list[Id]:
    """The people who must duck. Full cover or a vehicle keeps them safe, and any cover those who cannot."""
    here = table.position(gunner)

    def safe(who: Id) -> bool:
        behind = cover.cover_from(table, who, here)
        hidden = behind is not None and (behind.level == "full" or defenceless(table.get(who)))
        return hidden or cover.shelter(table, who, gunner) is not None

    inside = areas.caught(table, here, holds, ticked=ticked, attacker=gunner)
    return [who for who in inside if is_person(table, who) and not safe(who)]


def duck(
    table: Game, held: Wielded, victims: Sequence[Id], value: int, rounds: int, *, low: bool = False
) -> list[Hit]:
    """1d6 hits on each who fails to duck. Athletics must beat `value`; an active dodge only not fumble."""
    able = [person(table, who) for who in victims if not defenceless(table.get(who))]
    terms = {
        c.id: [
            *(stats.stat_terms(table, c, "REF") if table.settings.suppression_ref else ()),
            *stats.skill_terms(c, "Athletics"),
        ]
        for c in able
    }
    dodging = {c.id: terms.pop(c.id) for c in able if c.turn.stance == "active dodge"}
    results = checks.check_all(table, "Ducking", terms, value + 1) | checks.check_all(
        table, "Ducking", dodging, 1
    )
    struck = [who for who in victims if who not in results or not results[who].passed]
    hits: list[Hit] = []
    asks = (Roll(held.user, f"for rounds that hit {ref(who)}", "1d6", kind="attack") for who in struck)
    for who, rolled in zip(struck, table.roll_all(asks), strict=True):
        table.step(
            f"Hits on {ref(who)}", rolled.terms, "" if who in results else "cannot duck", about=held.user
        )
        hit = weapons.hit_from(table, held, who)
        legs = [at for at in LEGS if at not in person(table, who).missing]
        for number in range(min(6, rolled.total)):
            if not low:
                hits.append(hit)
            elif legs:
                hits.append(hit._replace(location=legs[number % len(legs)]))
    return hits[: max(0, rounds)]


def _sweep(table: Game, gunner: Id, victims: Sequence[Id]) -> int:
    """Returns the number of hits."""
    lane, held = table.scene.lanes[gunner], weapons.lane_gun(table, gunner)
    if held is None or not victims:
        return 0
    hits = duck(
        table, held, victims, fire_value(lane), lane.rounds - lane.hits, low=lane.kind == "grazing fire"
    )
    _put(table, gunner, lane.but(hits=lane.hits + len(hits), braved=(*lane.braved, *victims)))
    if spared := [who for who in victims if all(hit.target != who for hit in hits)]:
        table.announce(f"{names(spared)} {'duck' if len(spared) > 1 else 'ducks'}")
    if hits:
        table.announce(count(len(hits), "hit"))
        damage.deal(table, held.user, hits)
    return len(hits)


def _standing_in(table: Game, gunner: Id, lane: Lane, ticked: Sequence[Id]) -> list[Id]:
    return under_fire(
        table, gunner, lambda at: bool(lane.outline) and geometry.contains(lane.outline, at), ticked
    )


def _dive(table: Game, victims: Sequence[Id]) -> None:
    """Offer those who have yet to act an active dodge, in place of their turn."""
    sheets = (person(table, who) for who in victims if table.clock.started and not table.acting(who))
    free = [Option(c.id, c.ref) for c in sheets if not (c.turn.used or c.turn.spent_on or defenceless(c))]
    for who in table.tick("Who gives up their turn to keep their head down?", free):
        action_costs.update_turn(table, who, stance="active dodge", spent_on="dodging")


def _open_up(table: Game, gunner: Id, held: Wielded, lane: Lane, victims: Sequence[Id]) -> None:
    lane = lane.but(rounds=firing.full_volley(table, held))
    weapons.spend_rounds(table, held, lane.rounds)
    _put(table, gunner, lane)
    begin_entry(table, held, f"{ref(gunner)} lays down {lane.kind}")
    table.step(
        "Fire value",
        text=f"{lane.rounds} rounds over {lane.width:g} m is {fire_value(lane)}",
        about=held.user,
    )
    _dive(table, victims)
    hits = _sweep(table, gunner, victims)
    attacks.after_firing(table, held, None, lane.rounds - hits, volley=True)


def _spring(table: Game, gunner: Id, who: Id) -> None:
    held = weapons.lane_gun(table, gunner)
    if held is None or weapons.rounds_left(table, held) == 0:
        return
    opens_fire = table.agree(gunner, f"{ref(who)} enters {ref(gunner)}'s fire corridor. Open fire?")
    if opens_fire and not firing.overheats(table, held):
        lane = table.scene.lanes[gunner].but(kind="suppressive fire")
        give_away(table, gunner)
        _open_up(
            table, gunner, held, lane, list(dict.fromkeys([*_standing_in(table, gunner, lane, ()), who]))
        )


def enter(table: Game, who: Id, gunner: Id) -> bool:
    """Someone steps into a lane. Returns False if they do not dare."""
    lane = table.scene.lanes[gunner]
    if lane.kind == "fire corridor":
        _spring(table, gunner, who)
        return True
    table.begin(f"{ref(who)} braves {ref(gunner)}'s {lane.kind}")
    if not nerve.keep_cool(table, [who], nerve.CROSSING)[who].passed:
        table.announce("does not dare")
        return False
    _sweep(table, gunner, [who])
    return True


def _crosses(lane: Lane, start: Point, end: Point) -> bool:
    if not lane.outline:
        return False
    crossed = any(geometry.crossing(start, end, a, b) is not None for a, b in geometry.edges(lane.outline))
    level = any(geometry.height(corner) == geometry.height(end) for corner in lane.outline)
    return (crossed and level) or geometry.contains(lane.outline, end)


def _carry_through(table: Game, craft: Id, before: Point, now: Point) -> None:
    """A cycle carries its riders through the fire, whether they dare or not."""
    for rider in crew(table, craft):
        for gunner, lane in table.scene.lanes.items():
            firing_now = gunner in table.scene.lanes and lane.kind != "fire corridor"
            exposed = rider.id not in (gunner, *lane.braved) and not cover.shelter(table, rider.id)
            if firing_now and exposed and _crosses(lane, before, now):
                table.begin(f"{rider.ref} rides through {ref(gunner)}'s {lane.kind}")
                _sweep(table, gunner, [rider.id])


def stepped(table: Game, who: Id, before: Point | None) -> bool:
    """Whether the move goes on."""
    now = table.position(who)
    if not (table.scene.lanes and now and before):
        return True
    if not is_person(table, who):
        _carry_through(table, who, before, now)
        return True
    if helpless(table.get(who)):
        return True
    weapons.silence(table)
    for gunner, lane in list(table.scene.lanes.items()):
        friendly = lane.kind == "fire corridor" and table.get(gunner).side == table.get(who).side
        if not lane.outline or who == gunner or who in lane.braved or friendly:
            continue
        # An earlier strip's fire may have silenced this one.
        if gunner not in table.scene.lanes:
            continue
        if _crosses(lane, before, now) and not enter(table, who, gunner):
            movement.put_down(table, who, before)
            return False
    return not helpless(table.get(who))


def begin_acting(table: Game, who: Id) -> None:
    """Suppressive fire ends as the gunner's next turn begins. A fire corridor stays."""
    for gunner in (who, table.get(who).aboard or ""):
        if (lane := table.scene.lanes.get(gunner)) and lane.kind != "fire corridor":
            cease_fire(table, gunner)


class Suppress(Action):
    verb = "suppress"
    aliases: ClassVar[tuple[str, ...]] = ("suppresses",)
    words = ("at", "inside")
    title = "Suppressive fire"
    help = "The gun's full ROF over a strip of ground, until the gunner's next turn."
    group = "Attacks"
    kind: ClassVar[Literal["suppressive fire", "grazing fire", "fire corridor"]] = "suppressive fire"
    who: Who
    weapon: WeaponChoice = None
    at: Annotated[Point | None, Field(title="As far as")] = None
    width: Annotated[float, Unit(), Field(title="Width", ge=1, le=1000)] = 2
    inside: Inside = ()

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return firing.automatic(weapons.in_hand(table, values))

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return ["weapon", "at", "width"] if table.position(values["who"]) else ["weapon", "width", "inside"]

    def laid(self, table: Game) -> tuple[Wielded, Lane]:
        held = firing.require_automatic(weapons.wield(table, self.who, self.weapon, "ranged"))
        lane = Lane(kind=self.kind, weapon=held.key, width=self.width, rounds=firing.full_volley(table, held))
        here = table.position(self.who)
        if here is None or (self.at is None and self.inside):
            return held, lane
        if self.at is None or geometry.distance(here, self.at) < 0.1:
            raise Refusal("Click the far end of the strip on the map.")
        way = geometry.bearing(here, self.at)
        ends = (geometry.towards(here, way, 0.5), geometry.towards(self.at, way, 0.5))
        corners = ((ends[0], -90), (ends[1], -90), (ends[1], 90), (ends[0], 90))
        return held, lane.but(
            outline=[geometry.towards(end, way + turn, self.width / 2) for end, turn in corners]
        )

    def preview(self, table: Game) -> Preview:
        lane = self.laid(table)[1]
        caught = names_or_nobody(_standing_in(table, self.who, lane, self.inside))
        summary = f"Fire value {fire_value(lane)}; catches {caught}"
        return Preview(summary=summary, marks=(mark_of(self.who, lane),) if lane.outline else ())

    def run(self, table: Game) -> None:
        held, lane = self.laid(table)
        if begin_attack(table, held, lane.rounds):
            _open_up(table, self.who, held, lane, _standing_in(table, self.who, lane, self.inside))


class Graze(Suppress):
    verb = "graze"
    aliases = ("grazes",)
    title = "Grazing fire"
    help = "Suppressive fire at knee height: it hits only legs."
    kind = "grazing fire"


class Corridor(Suppress):
    verb = "corridor"
    aliases = ()
    title = "Set a fire corridor"
    help = "+10 to initiative while it is set, and the gunner may sweep it when an enemy steps in."
    kind = "fire corridor"

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return without(super().asks(table, values), inside=True)

    def run(self, table: Game) -> None:
        held, lane = self.laid(table)
        take_up(table, held)
        _put(table, self.who, lane)
        table.begin(
            f"{ref(self.who)} covers a fire corridor with the {held.weapon.name}",
            public=table.get(self.who).player,
        )


def _lanes(table: Game, values: Values) -> list[Option]:
    others = ((who, lane) for who, lane in table.scene.lanes.items() if who != values.get("who"))
    return [Option(who, f"{table.get(who).name}'s {lane.kind}") for who, lane in others]


class Cross(Action):
    verb = "cross"
    aliases = ("crosses",)
    words = ("lane",)
    title = "Cross the line of fire"
    help = "A COOL check to dare it, then Athletics not to be hit. Dragging the token through does the same."
    group = "Movement"
    who: Who
    lane: Annotated[Id, Pick(_lanes), Field(title="Through")]

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return is_person(table, values["who"]) and bool(_lanes(table, values))

    def run(self, table: Game) -> None:
        if self.lane not in table.scene.lanes or weapons.lane_gun(table, self.lane) is None:
            raise Refusal("That fire has stopped.")
        if table.scene.lanes[self.lane].kind == "fire corridor":
            table.begin(f"{person(table, self.who).ref} moves into the open")
        enter(table, self.who, self.lane)


class CeaseFire(Action):
    verb = "cease fire"
    title = "Cease fire"
    help = "End their suppressive fire or fire corridor."
    group = "Attacks"
    who: Who

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return values["who"] in table.scene.lanes

    def run(self, table: Game) -> None:
        if self.who not in table.scene.lanes:
            raise Refusal(f"{ref(self.who)} is not covering any ground.")
        cease_fire(table, self.who)
        table.begin(f"{ref(self.who)} ceases fire", public=False)


ACTIONS = (Suppress, Graze, Corridor, Cross, CeaseFire)
