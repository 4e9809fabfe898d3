"""A shotgun's pattern, and a shell on closed choke."""

from tracker.core.dice import expression
from tracker.core.dice.questions import Roll
from tracker.rules.cinematic.mechanics.attack import Exchange
from tracker.rules.cinematic.mechanics.cover import cover_met, covered
from tracker.rules.cinematic.mechanics.hits import Hit, with_damage_stated
from tracker.rules.cinematic.mechanics.ranges import CLOSE, POINT_BLANK, Band
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.table import Game, is_person


def damage_at(table: Game, band: Band, own: str) -> str:
    spread = table.chart("shotguns").named(band.name).text("Damage") or own
    return min(own, spread, key=lambda text: expression.parse(text).average)


def grazes(exchange: Exchange) -> bool:
    return not exchange.hit and exchange.margin in (0, -1) and exchange.attack.fumble is None


def closed(table: Game, held: Wielded, hit: Hit, band: Band, exchange: Exchange) -> list[Hit]:
    """The hits on closed choke: the torso, and up close half as much again elsewhere. A graze does half."""
    hit = hit._replace(dice=damage_at(table, band, hit.dice))
    if grazes(exchange):
        return [hit._replace(location="", factors=(("graze", 0.5),))]
    if not exchange.hit:
        return []
    met = cover_met(table, hit)
    if not is_person(table, hit.target):
        hit = hit._replace(location=hit.location or "body")
    elif not (met and met.level == "partial" and "torso" in covered(met)):
        hit = hit._replace(location=hit.location or "torso")
    if band.name not in (POINT_BLANK, CLOSE):
        return [hit]
    hit = with_damage_stated(table, hit)
    rolled = table.roll(Roll(held.user, "damage", hit.dice, kind="damage"))
    table.step("Shot", rolled.terms, about=held.user)
    centre = hit._replace(dice=str(max(0, rolled.total)))
    return [centre, centre._replace(location="", elsewhere=True, factors=(("edge of the pattern", 0.5),))]
