"""What fire and gas do to those in them."""

from collections.abc import Sequence

from tracker.core.combat import conditions
from tracker.core.engine.hooks import HazardRules
from tracker.core.state.board import Cloud
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import collisions, cover, damage, payloads, resolution
from tracker.rules.cinematic.mechanics.hits import Hit, Tallies
from tracker.rules.cinematic.model import conditions as states
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.conditions import BURNING
from tracker.rules.cinematic.model.table import Game, crew

BURNING_DICE = "2d10"


def keep_burning(table: Game, who: Id) -> None:
    if not table.rules.hazards.exposed(table, who) and not cover.shelter(table, who):
        conditions.remove(table, who, BURNING)
        return
    table.begin(f"{ref(who)} is on fire")
    damage.deal(table, None, [Hit(who, BURNING_DICE, "fire").from_within()], about=who)


class CinematicHazards(HazardRules[Game]):
    payloads = payloads.PAYLOADS
    gas_has_strength = False

    def exposed(self, table: Game, who: Id) -> bool:
        sheet = table.get(who)
        if cover.shelter(table, who) or sheet.out:
            return False
        return table.rules.sheets.out(sheet) in ("", states.ASLEEP, states.UNCONSCIOUS, states.BLACKED_OUT)

    def burn(self, table: Game, who: Id, fir: int) -> None:
        damage.deal(table, None, [Hit(who, f"{fir}d6", "fire", sp_less=3 * fir, cover=False)], about=who)

    def breathe(self, table: Game, victims: Sequence[Id], cloud: Cloud) -> None:
        breathing = []
        for who in dict.fromkeys(c for v in victims for c in (v, *(p.id for p in crew(table, v)))):
            craft = cover.shelter(table, who)
            sheet = table.get(who)
            if sheet.sealed or (isinstance(sheet, Person) and sheet.suited) or (craft and craft.sealed):
                table.step(ref(who), text="is sealed against it", about=who)
            elif isinstance(sheet, Person):
                breathing.append(who)
        tallies: Tallies = {}
        payloads.deliver(table, breathing, cloud.payload, tallies)
        resolution.conclude(table, tallies)
        collisions.aftermath(table)
