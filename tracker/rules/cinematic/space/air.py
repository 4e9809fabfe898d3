"""Air: holes in the hull, what leaks through them, and what thin air does. Open doors share the loss."""

import math
from dataclasses import dataclass

from tracker.core.combat import conditions
from tracker.core.dice.questions import Roll
from tracker.core.engine.display import Chip, Mark, Tone
from tracker.core.map import geometry
from tracker.core.state.log import Term
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.core.text.wording import count, listed
from tracker.rules.cinematic.mechanics import checks, saves, stats
from tracker.rules.cinematic.model.conditions import (
    BLACKED_OUT,
    HOLDING_BREATH,
    HYPOXIA,
    STALE_AIR,
    SUFFOCATING,
    THIN_AIR,
    knocked_out,
)
from tracker.rules.cinematic.model.gear import Weapon
from tracker.rules.cinematic.model.scene import Compartment
from tracker.rules.cinematic.model.table import TURNS_IN, Game, people, person, ride

CABIN = "cabin"
"""With no zones, everyone shares this one space."""
CABIN_VOLUME, CEILING_METRES = 200, 2.5
LOSS_PER_INCH = 6
"""Cubic metres in a turn."""
HYPOXIA_TURNS = 3 * TURNS_IN["minutes"]
BREATH_TURNS = 3
_HOUR = TURNS_IN["hours"]
_STAGES = ((0.5, "half air"), (0.25, "quarter air"), (0, "vacuum"))
_VACUUM = Compartment(volume=1, pressure=0)


def place_at(table: Game, point: Point | None) -> Id | None:
    """The compartment at that point, or None outside the hull."""
    if not table.board.zones:
        return CABIN
    place = table.space.place_at(point)
    return place if place and table.board.zones[place].indoors else None


def place_of(table: Game, who: Id) -> Id | None:
    return place_at(table, table.position(who))


def name_of(table: Game, place: Id) -> str:
    return "the cabin" if place == CABIN else table.space.name(place)


def compartment(table: Game, place: Id) -> Compartment:
    if place in table.scene.air:
        return table.scene.air[place]
    volume = CABIN_VOLUME if place == CABIN else geometry.area(table.space.outline(place)) * CEILING_METRES
    return Compartment(volume=max(1, round(volume)))


def put(table: Game, place: Id, changed: Compartment) -> None:
    table.update_scene(air={**table.scene.air, place: changed})


def _tracked(table: Game) -> list[Id]:
    """The compartments whose air is tracked, without zones that have since been deleted."""
    return [
        place
        for place in table.scene.air
        if (table.space.has(place) if table.board.zones else place == CABIN)
    ]


@dataclass(frozen=True)
class Section:
    """Compartments that are open to one another."""

    places: list[Id]
    volume: float
    air: float
    loss: int

    def turns_to(self, pressure: float) -> int:
        return math.ceil(round((self.air - pressure * self.volume) / self.loss, 6))


def sections(table: Game) -> list[Section]:
    found: list[Section] = []
    for start in _tracked(table):
        if any(start in section.places for section in found):
            continue
        places = [start]
        for place in places:
            around = table.space.neighbours(place)
            places += [other for other in around if other not in places and table.board.zones[other].indoors]
        rooms = [compartment(table, place) for place in places]
        volume, air = sum(r.volume for r in rooms), sum(r.volume * r.pressure for r in rooms)
        found.append(Section(places, volume, air, LOSS_PER_INCH * sum(sum(r.holes) for r in rooms)))
    return found


def hull_sp(table: Game) -> int:
    return next(
        (row.whole("SP") for row in table.chart("hulls").rows if row.text("Hull") == table.scene.hull), 0
    )


def stray(table: Game, weapon: Weapon, place: Id | None, rounds: int) -> None:
    """Roll stray rounds against the hull: an inch of hole for each point past its SP."""
    row = table.chart("ammunition").named(weapon.ammunition)
    sp = hull_sp(table) // (2 if weapon.piercing else 1)
    divisor = row.whole("Hard: damage ÷")
    if place is None or divisor <= 0 or weapon.damage == "0" or weapon.special == "flamethrower":
        return
    rolls = table.roll_all([Roll(None, "damage to the hull", weapon.damage, kind="damage")] * rounds)
    holes = [hole for rolled in rolls if (hole := rolled.total // divisor - sp) > 0]
    table.begin(f"The hull is hit in {name_of(table, place)}")
    table.step("Hull", text=f"{', '.join(str(rolled.total // divisor) for rolled in rolls)} against SP {sp}")
    table.announce(f"{count(len(holes), 'hole')}, {sum(holes)}″ in all" if holes else "it holds")
    if holes:
        room = compartment(table, place)
        put(table, place, room.but(holes=(*room.holes, *holes)))


def _leak(table: Game, turns: int) -> None:
    for section in sections(table):
        pressure = round(max(0, section.air - section.loss * turns) / section.volume, 9)
        for place in section.places:
            room = compartment(table, place)
            oxygen = None if room.oxygen is None else max(0, room.oxygen - turns)
            put(table, place, room.but(pressure=pressure, oxygen=oxygen))


def _breathed_by(table: Game, who: Id) -> Compartment | None:
    """The air that they breathe; None if they have their own, or are nowhere in particular."""
    craft, place = ride(table, who), place_of(table, who)
    if person(table, who).suited or (craft and craft.sealed):
        return None
    if place is None:
        return _VACUUM if table.scene.hull and table.position(who) else None
    return table.scene.air.get(place)


def _alive(table: Game) -> list[Id]:
    return [c.id for c in people(table) if not (stats.dead(c) or c.out)]


def _airless(room: Compartment) -> bool:
    return room.pressure <= 0 or room.oxygen == 0


def _choking(room: Compartment) -> bool:
    return room.pressure <= 0.25 or (room.oxygen is not None and room.oxygen <= 1)


def _set(table: Game, who: Id, state: str, on: bool) -> bool:
    """Turn a condition on or off. Returns whether that changed anything."""
    if on == table.get(who).has(state):
        return False
    if on:
        conditions.apply(table, who, state)
    else:
        conditions.remove(table, who, state)
    return True


def _lose_int(table: Game, who: Id, lost: Term) -> None:
    before = stats.int_left(person(table, who))
    conditions.apply(table, who, HYPOXIA, level=lost.value)
    left = stats.int_left(person(table, who))
    table.step("Hypoxia", [Term("INT", before), Term(lost.name, -lost.value)], "they die at 0", about=who)
    table.outcome(f"{lost.value} INT lost, {left} left")
    if not left:
        saves.kill(table, who)
        table.announce("dead")


def _suffocate(table: Game, who: Id, room: Compartment, turns: int) -> None:
    sheet = person(table, who)
    if _set(table, who, BLACKED_OUT, True):
        thin = "in a quarter of the air or less" if room.pressure <= 0.25 else "as the oxygen runs out"
        table.begin(f"{sheet.ref} blacks out {thin if room.pressure > 0 else 'in vacuum'}")
    before = so_far.level if (so_far := sheet.condition(SUFFOCATING)) else -turns
    conditions.apply(table, who, SUFFOCATING, level=before + turns)
    if _airless(room) and turns:
        table.begin(f"{sheet.ref} has nothing to breathe")
        if (breath := sheet.condition(HOLDING_BREATH)) and room.pressure <= 0:
            conditions.apply(table, who, HOLDING_BREATH, level=breath.level + 1)
            if breath.level >= BREATH_TURNS:
                saves.kill(table, who)
                table.announce("their lungs burst")
                return
        rolled = table.roll(Roll(None, f"for {sheet.ref}'s lost INT", "1d6", kind="damage"))
        _lose_int(table, who, Term("d6", rolled.value))
    elif points := (before + turns) // HYPOXIA_TURNS - max(0, before) // HYPOXIA_TURNS:
        table.begin(f"{sheet.ref} is starved of air")
        _lose_int(table, who, Term("lost", points))


def breathe(table: Game, turns: int) -> None:
    gasping = []
    for who in _alive(table):
        room = _breathed_by(table, who) or Compartment(volume=1)
        if _set(table, who, THIN_AIR, room.pressure <= 0.5) and 0.25 < room.pressure <= 0.5:
            gasping.append(who)
        _set(table, who, STALE_AIR, room.oxygen is not None and room.oxygen <= _HOUR)
        if _choking(room):
            _suffocate(table, who, room, turns)
            continue
        _set(table, who, SUFFOCATING, False)
        if room.pressure > 0.5 and _set(table, who, BLACKED_OUT, False):
            table.begin(f"{ref(who)} comes round")
    _gasp(table, [who for who in gasping if not knocked_out(table.get(who))])


def _gasp(table: Game, gasping: list[Id]) -> None:
    if not gasping:
        return
    table.begin(f"The air grows thin around {listed(map(ref, gasping))}")
    terms = {who: checks.skill_terms(table, who, "BODY") for who in gasping}
    for who in gasping:
        if person(table, who).origin == "orbital":
            terms[who].append(Term("Orbital", 4))
    for who, checked in checks.check_all(table, "Low pressure", terms, 10).items():
        if not checked.passed:
            conditions.apply(table, who, BLACKED_OUT)
            table.announce(f"{ref(who)} blacks out from low pressure")


def _next_stage(table: Game, place: Id, stages: list[tuple[str, int]]) -> list[tuple[str, int]]:
    where = name_of(table, place)
    return [(f"{where[0].upper()}{where[1:]}: {name}", turns) for name, turns in stages if turns > 0][:1]


def forecast(table: Game) -> list[tuple[str, int]]:
    """What comes next wherever air or oxygen is running out, and in how many turns."""
    found = []
    for section in sections(table):
        worst = max(section.places, key=lambda place: sum(compartment(table, place).holes))
        stages = [(name, section.turns_to(share)) for share, name in _STAGES if section.loss]
        found += _next_stage(table, worst, stages)
    for place in _tracked(table):
        left = table.scene.air[place].oxygen or 0
        stages = [("stale air", left - _HOUR), ("last breath", left - 1), ("no oxygen", left)]
        found += _next_stage(table, place, stages)
    return found


def suffering(table: Game) -> list[tuple[str, int]]:
    """What comes next for each who is suffocating, and in how many turns."""
    if not (table.scene.hull or table.scene.air):
        return []
    found = []
    for who in _alive(table):
        sheet, room = person(table, who), _breathed_by(table, who)
        if room is None or not _choking(room):
            continue
        so_far = state.level if (state := sheet.condition(SUFFOCATING)) else -1
        turns = 1 if _airless(room) else HYPOXIA_TURNS - min(so_far, so_far % HYPOXIA_TURNS)
        found.append((f"{sheet.ref}: INT loss, {stats.int_left(sheet)} left", turns))
        if (breath := sheet.condition(HOLDING_BREATH)) and room.pressure <= 0:
            found.append((f"{sheet.ref}: lungs burst", max(1, BREATH_TURNS + 1 - breath.level)))
    return found


def pass_turns(table: Game, turns: int) -> None:
    """Leak and breathe the air for that many turns, skipping from one change to the next."""
    if not (table.scene.hull or table.scene.air):
        return
    if turns > 1:
        breathe(table, 0)
    while turns > 0:
        rooms = [room for who in _alive(table) if (room := _breathed_by(table, who))]
        limits = [1 if _airless(room) else HYPOXIA_TURNS for room in rooms if _choking(room)]
        stride = min([turns, *limits, *(until for _, until in forecast(table))])
        _leak(table, stride)
        breathe(table, stride)
        turns -= stride


def describe(table: Game, place: Id) -> tuple[str, Tone]:
    room = compartment(table, place)
    words = [f"Air {room.pressure:.0%}" if room.pressure else "Vacuum"]
    if room.holes:
        words.append(f"holed {sum(room.holes)}″")
    if room.oxygen is not None:
        words.append(f"oxygen {room.oxygen // TURNS_IN['minutes']} min")
    tone: Tone = "warn" if room.pressure <= 0.5 or room.holes else "info"
    return " · ".join(words), "bad" if _choking(room) else tone


def _troubled(room: Compartment) -> bool:
    return room.pressure < 1 or bool(room.holes) or room.oxygen is not None


def cabin_chips(table: Game) -> list[Chip]:
    """With no map to show it on, the air is on everyone's row."""
    room = None if table.board.zones else table.scene.air.get(CABIN)
    return [Chip(*describe(table, CABIN))] if room and _troubled(room) else []


def marks(table: Game) -> list[Mark]:
    troubled = (place for place in _tracked(table) if place != CABIN and _troubled(table.scene.air[place]))
    return [
        Mark("area", table.space.outline(p), *describe(table, p), overlay="Air", public=True)
        for p in troubled
    ]
