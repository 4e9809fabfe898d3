"""What fire and gas do to those in them."""

from collections.abc import Sequence

from tracker.core.engine.hooks import HazardRules
from tracker.core.state.board import Cloud
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.zones.mechanics import damage as harm
from tracker.rules.zones.mechanics import stun
from tracker.rules.zones.model.gear import PAYLOADS
from tracker.rules.zones.model.settings import Game


class ZonesHazards(HazardRules[Game]):
    payloads = PAYLOADS

    def exposed(self, table: Game, who: Id) -> bool:
        return harm.can_be_hurt(table.get(who))

    def burn(self, table: Game, who: Id, fir: int) -> None:
        harm.inflict(table, [harm.Hit(who, fir, fir, fiery=True, why="Fire")])

    def breathe(self, table: Game, victims: Sequence[Id], cloud: Cloud) -> None:
        stuns, notes = {}, {}
        for who in victims if cloud.strength else ():
            if table.get(who).sealed:
                table.step(ref(who), text="is proof against it", about=who)
            elif table.get(who).left_to_player:
                notes[who] = [stun.Note(f"is to take Stun {cloud.strength}, without AR", "")]
            else:
                stuns[who] = cloud.strength
        harm.report(table, notes | stun.resist(table, stuns, armoured=False), {}, named=True)
