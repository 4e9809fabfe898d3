"""A shotgun's pattern, and a shell on closed choke."""

from tracker.core.dice import expression
from tracker.core.dice.questions import Roll
from tracker.core.engine.display import Outcome
from tracker.rules.cinematic.mechanics import collisions, damage
from tracker.rules.cinematic.mechanics.attack import Exchange, missed
from tracker.rules.cinematic.mechanics.hits import Hit, covered
from tracker.rules.cinematic.mechanics.ranges import CLOSE, POINT_BLANK, Band
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.game import Game, is_person


def damage_at(table: Game, band: Band, own: str) -> str:
    spread = table.chart("shotguns").named(band.name).text("Damage") or own
    return min(own, spread, key=lambda text: expression.parse(text).average)


def closed(table: Game, held: Wielded, hit: Hit, band: Band, exchange: Exchange) -> Outcome:
    """All of it to the chest, and up close half as much again elsewhere. A near miss grazes for half."""
    hit = hit._replace(dice=damage_at(table, band, hit.dice))
    grazed = not exchange.hit and exchange.margin in (0, -1) and exchange.attack.fumble is None
    if not grazed and missed(table, exchange):
        return Outcome()
    table.announce("a graze" if grazed else "1 hit")
    if grazed:
        hits = [hit._replace(location="", factors=(("graze", 0.5),))]
    else:
        cover = table.board.covers.get(hit.cover or "")
        hidden = cover is not None and cover.level == "partial" and "torso" in covered(cover)
        chest = "body" if not is_person(table, hit.target) else "" if hidden else "torso"
        hits = [hit._replace(location=hit.location or chest)]
    if not grazed and band.name in (POINT_BLANK, CLOSE):
        rolled = table.roll(Roll(held.user, "damage", hit.dice, kind="damage"))
        table.step("Shot", rolled.terms, about=held.user)
        centre = hits[0]._replace(dice=str(max(0, rolled.total)))
        hits = [centre, centre._replace(location="", factors=(("edge of the pattern", 0.5),))]
    outcome = damage.inflict(table, held.user, hits)
    collisions.aftermath(table)
    return outcome
