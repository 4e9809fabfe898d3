"""A shotgun on open choke: a cone of shot that widens and weakens with range."""

from tracker.core.actions.common import without
from tracker.core.combat.areas import names_or_nobody
from tracker.core.engine.display import Mark, Outcome, Preview
from tracker.core.engine.fields import Values
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.state.model import Id, Point
from tracker.rules.cinematic.actions.attacks import Rounds, after_firing
from tracker.rules.cinematic.mechanics import areas, damage, driving, firing, ranges, shotguns, weapons
from tracker.rules.cinematic.mechanics.area_odds import AreaAttack
from tracker.rules.cinematic.mechanics.attack import Exchange
from tracker.rules.cinematic.mechanics.gunfire import Gunfire
from tracker.rules.cinematic.mechanics.hits import Hit
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.table import Game


def _half_width(table: Game, held: Wielded, metres: float) -> float:
    return table.chart("shotguns").named(ranges.band_at(table, held, metres).name).number("Width (m)") / 2


def _far_end(held: Wielded, here: Point, aim: Point) -> Point:
    return geometry.towards(
        here, geometry.bearing(here, aim), max(held.weapon.range, geometry.distance(here, aim))
    )


def _in_the_cone(table: Game, held: Wielded, here: Point, aim: Point) -> list[Id]:
    end = _far_end(held, here, aim)

    def holds(at: Point) -> bool:
        in_front = geometry.distance(at, end) <= geometry.distance(here, end)
        return in_front and geometry.distance_to_line(at, here, end) <= _half_width(
            table, held, geometry.distance(here, at)
        )

    return areas.caught(table, here, holds, attacker=held.user)


class OpenChoke(AreaAttack, Gunfire):
    verb = "open choke"
    title = "Shoot on open choke"
    help = "Everyone in the cone is hit, each by their own distance. A miss scatters."
    shown = "more"
    rounds: Rounds = 1

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = weapons.in_hand(table, values)
        return weapon is not None and weapon.special == "shotgun" and super().offered(table, values)

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return without(super().asks(table, values), location=True, exposed=True)

    def wielded(self, table: Game) -> Wielded:
        held = super().wielded(table)
        if held.weapon.special != "shotgun":
            raise Refusal(f"The {held.weapon.name} is not a shotgun.")
        return held

    def _line(self, table: Game) -> tuple[Point, Point] | None:
        """From the gun to the target, if the map shows where they are."""
        here, there = table.position(self.who), table.position(self.target)
        in_a_chase = driving.ahead(table, self.who, self.target) is not None
        return (here, there) if here and there and here != there and not in_a_chase else None

    def preview(self, table: Game) -> Preview:
        held, preview = self.wielded(table), self.single_shot_preview(table, super().preview(table))
        dice = shotguns.damage_at(table, self.band_of(table, held), held.weapon.damage)
        words = f"{2 * _half_width(table, held, self.metres(table, held)):g} m wide, {dice}"
        if (line := self._line(table)) is None:
            return preview._replace(summary=f"{preview.summary}; {words}")
        end, way = _far_end(held, *line), geometry.bearing(*line)
        wide = _half_width(table, held, geometry.distance(line[0], end))
        cone = (line[0], geometry.towards(end, way - 90, wide), geometry.towards(end, way + 90, wide))
        names = names_or_nobody(_in_the_cone(table, held, *line))
        summary = f"{preview.summary}; {words}. Catches {names}"
        return preview._replace(summary=summary, marks=(Mark("area", cone, words, "bad"),))

    def _victims(self, table: Game, held: Wielded, exchange: Exchange) -> list[Id]:
        metres, line = self.metres(table, held), self._line(table)
        radius, aim, astray = _half_width(table, held, metres), line[1] if line else None, 0
        if not exchange.hit:
            aim, astray = areas.scattered(table, held.user, aim, most=max(1, int(metres / 2)))
        if line is None or aim is None:
            return [who for who in areas.ask_who(table, self.target, radius, astray) if who != self.who]
        # Shot that goes long or short is in line with the target, but over their head or at their feet.
        missed = astray > radius
        return [
            who
            for who in _in_the_cone(table, held, line[0], aim)
            if not (missed and table.position(who) == line[1])
        ]

    def _hit_on(self, table: Game, held: Wielded, who: Id, aimed: Hit) -> Hit:
        """The hit on one victim, with the damage for their own distance."""
        if who == areas.outermost(table, self.target):
            hit, band = aimed._replace(target=who, location=""), self.band_of(table, held)
        else:
            metres = table.measured(self.who, who) if self._line(table) else None
            band = self.band_of(table, held) if metres is None else ranges.band_at(table, held, metres)
            hit = weapons.hit_from(table, held, who)._replace(band=band.name)
        dice = shotguns.damage_at(table, band, hit.dice)
        return hit._replace(dice=dice, rated=shotguns.damage_at(table, band, hit.rated))

    def run(self, table: Game) -> Outcome:
        shot, held = self.as_declared(table), self.wielded(table)
        terms = self.take_aim(table, held)
        if not self.open_fire(table, held, self.rounds, "fires on open choke at"):
            return Outcome()
        dealt, strays = damage.ActionDamage(table, held.user), 0
        for fired in range(self.rounds):
            exchange, aimed = shot.single_shot(table, held, (*terms, *firing.shell_terms(held.weapon, fired)))
            if weapons.out_of_action(table, held):
                break
            hits = [self._hit_on(table, held, who, aimed) for who in self._victims(table, held, exchange)]
            dealt.land(areas.spread(table, hits))
            strays += not hits
        if not dealt.tallies:
            table.announce("nobody is caught")
        outcome = dealt.finish()
        after_firing(table, held, self.target, strays)
        return outcome
