"""What fire and gas do to those in them."""

from collections.abc import Iterable, Sequence

from tracker.core.combat import fire, vehicles
from tracker.core.engine.hooks import HazardRules
from tracker.core.state.board import Cloud
from tracker.core.state.log import Term
from tracker.core.state.model import Id, Point
from tracker.rules.zones.mechanics import damage, hulls
from tracker.rules.zones.model.conditions import can_be_hurt
from tracker.rules.zones.model.gear import PAYLOADS
from tracker.rules.zones.model.table import Game


class ZonesHazards(HazardRules[Game]):
    payloads = PAYLOADS

    def exposed(self, table: Game, who: Id) -> bool:
        return can_be_hurt(table.get(who)) and not hulls.shield(table, who)

    def burn(self, table: Game, who: Id, fir: int) -> None:
        damage.inflict(table, [damage.Hit(who, fir, fir, fiery=True, working=(Term("Fire", fir),))])

    def breathe(self, table: Game, victims: Sequence[Id], cloud: Cloud) -> None:
        if cloud.strength:
            breathing = (who for who in victims if not vehicles.is_vehicle(table, who))
            hits = [damage.Hit(who, 0, stun=cloud.strength, breathed=True) for who in breathing]
            damage.inflict(table, hits, named=True)


def ignite(table: Game, at: Point | None, fir: int, inside: Iterable[Id]) -> None:
    """The zone burns; off the map, the fire is around those named. A fiercer fire stays as it is."""
    if not fir:
        return
    burning = table.board.fires.get(table.space.place_at(at) or "")
    if burning is None or burning.fir < fir:
        fire.ignite(table, at, fir, inside)
        table.outcome(f"a fire of FIR {fir} starts", told="a fire starts")
