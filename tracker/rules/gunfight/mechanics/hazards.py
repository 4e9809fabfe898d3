"""What fire and gas do to a unit."""

from collections.abc import Sequence
from dataclasses import replace

from tracker.core.actions.common import BaseGasSave
from tracker.core.combat import conditions, gas
from tracker.core.dice.questions import Roll
from tracker.core.engine.hooks import HazardRules
from tracker.core.state.board import Cloud
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.gunfight.mechanics import checks, damage
from tracker.rules.gunfight.model.table import Game

PAYLOADS = gas.payload_options("tear", "poison", "sleep")


def _save(table: Game, who: Id, cloud: Cloud, dv: int) -> Roll:
    roll = checks.against(who, "to resist the gas", checks.stat_terms(table.get(who), "fortitude"), dv)
    later = BaseGasSave(who=who, payload=cloud.payload, strength=cloud.strength).call()
    return replace(roll, kind="save", owed_as=("Gas save", later))


def _succumb(table: Game, who: Id, payload: str) -> None:
    row = table.chart("gases").named(payload)
    if name := row.text("Condition"):
        conditions.prolong(table, who, name, conditions.for_turns(table, who, max(1, row.whole("Turns"))))
        table.announce(f"{ref(who)} is {name.lower()}")
    if row.text("Damage") != "0":
        damage.hurt_each(table, [who], damage.roll_damage(table, None, row.text("Damage")))


class GunfightHazards(HazardRules[Game]):
    payloads = PAYLOADS

    def burn(self, table: Game, who: Id, fir: int) -> None:
        damage.lose_health(table, who, damage.roll_damage(table, None, f"{fir}d6"))

    def breathe(self, table: Game, victims: Sequence[Id], cloud: Cloud) -> None:
        dv = table.figure("Gas DV, plus its strength", "defaults") + cloud.strength
        for who, rolled in gas.saves(table, victims, lambda who: _save(table, who, cloud, dv)).items():
            if checks.reaches(table, ref(who), rolled, dv):
                table.announce(f"{ref(who)} resists")
            else:
                _succumb(table, who, cloud.payload)
