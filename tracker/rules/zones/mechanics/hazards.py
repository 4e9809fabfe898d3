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
    key = table.space.place_at(at) if fir else None
    if not fir or (key in table.board.fires and table.board.fires[key].fir >= fir):
        return
    if key is None:
        key = table.new_id("fire")
        fire.set_fir(table, key, fir)
        table.update_board(fires={**table.board.fires, key: table.board.fires[key].but(inside=tuple(inside))})
    fire.set_fir(table, key, fir)
    table.outcome(f"a fire of FIR {fir} starts", told="a fire starts")
