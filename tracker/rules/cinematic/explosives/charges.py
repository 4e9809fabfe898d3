"""A charge going off: its bands, concussion and shrapnel, and what else it sets off."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from tracker.core.combat import movement
from tracker.core.combat.areas import in_place
from tracker.core.combat.fire import fires_at
from tracker.core.dice import expression as dice
from tracker.core.dice.questions import Option, Roll
from tracker.core.engine.display import Mark
from tracker.core.map import geometry
from tracker.core.state.log import Term
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import (
    afflictions,
    areas,
    armour,
    checks,
    collisions,
    resolution,
    stats,
    wounds,
)
from tracker.rules.cinematic.mechanics.cover import cover_from
from tracker.rules.cinematic.mechanics.hits import Tallies, Tally, Working
from tracker.rules.cinematic.model.conditions import BLINDED, DEAFENED
from tracker.rules.cinematic.model.gear import Hazard, Weapon
from tracker.rules.cinematic.model.scene import Charge
from tracker.rules.cinematic.model.table import Game, is_person, person
from tracker.rules.cinematic.space import air

RADIO, FIRE = "Set off by radio (%)", "Set off by fire (%)"
CONTACT_METRES = 0.5
BEAM_METRES = 2
SHRAPNEL, SHRAPNEL_BANDS = "1d10", 2


@dataclass(frozen=True)
class Blast:
    """A charge's figures. Band 0 is contact."""

    unit_dice: str
    factors: tuple[tuple[str, float], ...]
    radius: float
    bands: int

    @property
    def reach(self) -> float:
        return self.radius * (self.bands + SHRAPNEL_BANDS)

    def band_at(self, metres: float) -> int:
        return 0 if metres <= CONTACT_METRES else math.ceil(metres / self.radius)

    def damage(self, band: int) -> str:
        """The dice in that band. Each band halves the number of dice while it is even, and then the total."""
        expression, times = dice.parse(self.unit_dice), math.prod(factor for _, factor in self.factors)
        while band and expression.handfuls and not any(h.number % 2 for h in expression.handfuls):
            halved = "+".join(f"{h.number // 2}d{h.sides}" for h in expression.handfuls)
            expression, band = dice.parse(f"{halved}+{expression.flat // 2}".replace("+-", "-")), band - 1
        times = max(0.001, round(times / 2**band, 3))
        parts = [f"{h.number}d{h.sides}" + (f"x{times:g}" if times != 1 else "") for h in expression.handfuls]
        flat = max(0, int(expression.flat * times))
        return "+".join([*parts, str(flat)] if flat or not parts else parts)

    @property
    def working(self) -> str:
        return " ".join([self.unit_dice, *(f"× {factor:.3g} ({why})" for why, factor in self.factors)])

    def marks(self, at: Point) -> tuple[Mark, ...]:
        rings = (
            Mark("circle", (at,), self.damage(n), "bad", n * self.radius) for n in range(1, self.bands + 1)
        )
        return (Mark("circle", (at,), "Shrapnel", "plain", self.reach), *rings)


def blast_of(table: Game, charge: Charge) -> Blast:
    row = table.chart("explosives").named(charge.explosive)
    size = table.chart("charge sizes").at(charge.units)
    factors = (("size", size.number("Damage ×")), ("tamped", 2 if charge.tamped else 1), *charge.factors)
    radius = max(1, row.number("Radius (m)")) / (2 if charge.tamped else 1)
    return Blast(
        row.text("Damage"), tuple(f for f in factors if f[1] != 1), radius, max(1, size.whole("Bands"))
    )


def describe(table: Game, charge: Charge) -> str:
    return f"{charge.explosive} × {charge.units}{in_place(table, charge.at)}"


def _distances(table: Game, at: Point | None, blast: Blast) -> dict[Id, float]:
    if at:
        return {
            who: geometry.distance(at, table.position(who) or at)
            for who in areas.within(table, at, blast.reach)
        }
    near = table.tick(
        f"Who is within {blast.reach:g} m?", [Option(who, ref(who)) for who in areas.in_the_open(table)]
    )
    return {
        who: table.amount(
            None, f"Metres from it to {ref(who)}", math.ceil(blast.radius), 0, math.ceil(blast.reach)
        )
        for who in near
    }


def _concuss(table: Game, who: Id, points: int, tally: Tally) -> None:
    """Concussion: half of it wounds and half only stuns. It ignores armour, and wears it down."""
    sheet, working = person(table, who), Working((Term("concussion", points),))
    working.divide("stun", 2)
    stun = points - working.damage
    harm = wounds.suffer_past_btm(table, who, working, tally) or "no wounds"
    table.step(sheet.ref, working.terms, f"{harm}, and {stun} that only stuns", about=who)
    if not sheet.left_to_player:
        table.update(who, concussion=min(9999, sheet.concussion + stun))
        armour.wear_all(table, who, 2, points // 4)
        tally.jolted = True


def _dull(table: Game, victims: Iterable[Id], state: str, hazard: Hazard, tallies: Tallies) -> None:
    alive = [who for who in victims if is_person(table, who) and not stats.dead(person(table, who))]
    exposed = [who for who in alive if not person(table, who).proof_against(hazard)]
    if hazard == "flash":
        exposed = list(table.tick("Who was looking at it?", [Option(who, ref(who)) for who in exposed]))
    if exposed:
        lasts = table.chart("senses").named(state).text("For turns")
        turns = max(1, table.roll(Roll(None, f"for turns {state.lower()}", lasts)).total)
        for who in exposed:
            afflictions.for_turns(table, who, state, turns)
            tallies[who].notes.append(state.lower())


def _wreck_cover(table: Game, key: Id, points: int) -> None:
    cover = table.board.covers[key]
    movement.wear_cover(table, cover, points)
    table.step(cover.name, text="is destroyed" if points >= cover.durability else f"loses {points} SDP")


def detonate(table: Game, charge: Charge) -> None:
    blast, at = blast_of(table, charge), charge.at
    table.begin(f"A charge goes off{in_place(table, at)}")
    table.step(describe(table, charge), text=f"{blast.working}; {blast.bands} × {blast.radius:g} m")
    bands = {who: blast.band_at(metres) for who, metres in _distances(table, at, blast).items()}
    shaken = {who: band for who, band in bands.items() if band <= blast.bands}
    structures = {
        cover.id: band
        for cover in table.board.covers.values()
        if at and cover.at and cover.full_durability
        if (band := blast.band_at(geometry.distance(at, cover.at))) <= blast.bands
    }
    names = {
        band: f"band {band}" if band else "contact"
        for band in sorted({*shaken.values(), *structures.values()})
    }
    shares = {band: checks.split_fraction(blast.damage(band)) for band in names}
    rolls = table.roll_all(
        Roll(None, f"for {name}", shares[band][0], kind="damage") for band, name in names.items()
    )
    points = {}
    for (band, name), rolled in zip(names.items(), rolls, strict=True):
        working = Working(rolled.terms)
        working.multiply("at this distance", shares[band][1])
        points[band] = working.damage
        table.step(name.capitalize(), working.terms)
    tallies: Tallies = {who: Tally() for who in bands}
    hits = [
        areas.hit_from_spot(table, who, str(points[band]), at)._replace(
            damage_type="blunt", location="body", cover=False, factors=(("concussion", 0.5),)
        )
        for who, band in shaken.items()
        if not is_person(table, who)
    ]
    for who in bands:
        behind = cover_from(table, who, at)
        if not (behind and behind.level == "full"):
            hits.append(areas.hit_from_spot(table, who, SHRAPNEL, at))
    for who in (who for who in shaken if is_person(table, who)):
        _concuss(table, who, points[shaken[who]], tallies[who])
    resolution.land(table, None, areas.spread(table, hits), tallies)
    for key in (key for key in structures if key in table.board.covers):
        _wreck_cover(table, key, points[structures[key]] // 2)
    _dull(table, shaken, DEAFENED, "noise", tallies)
    _dull(table, shaken, BLINDED, "flash", tallies)
    if not tallies:
        table.announce("nobody is caught")
    resolution.conclude(table, tallies)
    collisions.aftermath(table)
    shockwave(table, at, blast.radius * blast.bands, blast.damage(1))


def remove(table: Game, key: Id) -> None:
    table.update_scene(charges={other: c for other, c in table.scene.charges.items() if other != key})


def set_off(table: Game, key: Id) -> None:
    if charge := table.scene.charges.get(key):
        remove(table, key)
        detonate(table, charge)


def disturb(table: Game, key: Id, cause: str) -> None:
    charge = table.scene.charges.get(key)
    if charge and checks.chance(
        table, "Setting off the charge", table.chart("explosives").named(charge.explosive).whole(cause)
    ):
        set_off(table, key)


def disturb_near(table: Game, centre: Point, radius: float, cause: str | None) -> None:
    """Roll for each charge in the radius to go off. No `cause` means an explosion, which needs no roll."""
    for key, charge in table.scene.charges.items():
        if charge.at and geometry.distance(centre, charge.at) <= radius:
            if cause:
                disturb(table, key, cause)
            else:
                set_off(table, key)


def microwave(table: Game, gunner: Id, target: Id) -> None:
    """A microwaver's beam has the chance that strong radio has of setting off each charge near it."""
    here, there = table.position(gunner), table.position(target)
    for key, charge in table.scene.charges.items():
        if not table.chart("explosives").named(charge.explosive).whole(RADIO):
            continue
        if here and there and charge.at:
            near = geometry.distance_to_line(charge.at, here, there) <= BEAM_METRES
        else:
            near = table.agree(None, f"Is the {describe(table, charge)} near the beam?", key=f"beam at {key}")
        if near:
            disturb(table, key, RADIO)


def tick(table: Game, turns: int) -> None:
    """Set off charges whose timers have run out, and once a round roll for those in a fire."""
    round_ends = turns > 1 or table.clock.turn == table.rules.turns.turns_per_round
    for key, charge in table.scene.charges.items():
        if charge.due is not None and charge.due <= table.clock.tick:
            set_off(table, key)
        elif round_ends and fires_at(table, charge.at):
            table.begin("Fire licks at a charge", public=False)
            disturb(table, key, FIRE)


def shockwave(table: Game, centre: Point | None, radius: float, harm: str, *, radio: bool = False) -> None:
    """An explosion holes the hull, and sets off the charges near it."""
    if table.scene.hull and not radio:
        air.stray(table, Weapon(name="blast", damage=harm), air.place_at(table, centre), 1)
    if table.scene.charges and centre:
        disturb_near(table, centre, radius, RADIO if radio else None)
