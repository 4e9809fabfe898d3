"""Where a hit lands: the locations that a target has, and the roll for one."""

from collections.abc import Container

from tracker.core.dice.questions import Option, Roll
from tracker.core.errors import Refusal
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import listed
from tracker.rules.cinematic.mechanics import cover, vehicle_damage
from tracker.rules.cinematic.mechanics.hits import Hit
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.gear import LOCATIONS, Location
from tracker.rules.cinematic.model.table import Game, person

_MOTIVE_GEAR = ("tyre", "tyres", "tire", "tires", "wheel", "wheels", "track", "tracks", "rotor")
SYNONYMS = (("chest", "torso"), *((word, "motive gear") for word in _MOTIVE_GEAR))
"""What players call a location, and its name in the tables."""


def locations_of(table: Game, who: Id) -> tuple[str, ...]:
    target = table.get(who)
    if isinstance(target, Person):
        return tuple(at for at in LOCATIONS if at not in target.missing)
    if target.suit:
        return LOCATIONS
    return tuple(at for at in vehicle_damage.LOCATIONS if vehicle_damage.has_location(table, target, at))


def options(table: Game, who: Id | None) -> list[Option]:
    """The target's locations. A missing limb is listed, so that typing it is refused and not misread."""
    if who is None or not table.has(who):
        return []
    names = LOCATIONS if isinstance(table.get(who), Person) else locations_of(table, who)
    return [Option(at, at.capitalize()) for at in names]


def check(table: Game, who: Id, location: str | None) -> str:
    if location and location not in locations_of(table, who):
        raise Refusal(f"{ref(who)} has no {location} to hit. Try {listed(locations_of(table, who), 'or')}.")
    return location or ""


def _roll(table: Game, roller: Id | None, chart: str, row: str, barred: Container[str] = ()) -> Roll:
    """A d10 on a location table, or the location's name. Faces for `barred` locations are rolled again."""
    faces = {face: table.chart(chart).at(face).text("Location") for face in range(1, 11)}
    again = frozenset(face for face, location in faces.items() if location in barred)
    again = again if len(again) < len(faces) else frozenset()
    names = {location: face for face, location in faces.items()}
    names |= {word: names[location] for word, location in SYNONYMS if location in names}
    places = listed(dict.fromkeys(faces[face] for face in sorted(again)))
    hint = f"Roll again on {', '.join(map(str, sorted(again)))}: the {places} cannot be hit."
    return Roll(
        roller,
        "location",
        kind="damage",
        names=tuple(names.items()),
        reroll=again,
        hint=hint if again else "",
        row=row,
    )


def roll_for(table: Game, roller: Id | None, hit: Hit, row: str, previous: str = "") -> Roll:
    """`previous` is where the hit before this one landed."""
    target = table.get(hit.target)
    if not isinstance(target, Person):
        return _roll(table, roller, vehicle_damage.location_chart(target), row)
    met = cover.cover_met(table, hit)
    hidden = cover.covered(met) if met and met.level == "partial" else ()
    return _roll(
        table, roller, "locations", row, (*hidden, *target.missing, previous if hit.elsewhere else "")
    )


def die_to_show(table: Game, roller: Id | None, who: Id, face: int) -> int:
    """The location die for the log; 0 if it may only stand for a location that was typed by name."""
    if not (face and table.real_dice(roller, "damage")):
        return face
    target = table.get(who)
    chart = table.chart("locations" if isinstance(target, Person) else vehicle_damage.location_chart(target))
    results = [chart.at(each).text("Location") for each in range(1, 11)]
    return face if results.count(chart.at(face).text("Location")) == 1 else 0


def on_a_person(table: Game, roller: Id | None, hit: Hit, face: int, previous: str) -> tuple[Location, int]:
    """The location, and the die that chose it. It is rolled again if the limb has gone since."""
    name = hit.location or table.chart("locations").at(face).text("Location")
    if name in person(table, hit.target).missing or (hit.elsewhere and name == previous):
        table.step("Location", text=f"the {name} cannot be hit, so it is rolled again", about=hit.target)
        face = table.roll(roll_for(table, roller, hit, "", previous)).value
        name = table.chart("locations").at(face).text("Location")
    return next(at for at in LOCATIONS if at == name), face
