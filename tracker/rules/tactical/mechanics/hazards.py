"""What fire and gas do to a character."""

from collections.abc import Sequence
from dataclasses import replace

from tracker.core.actions.common import BaseGasSave
from tracker.core.combat import conditions, gas
from tracker.core.engine.hooks import HazardRules
from tracker.core.state.board import Cloud
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.rules.tactical.mechanics import checks, damage
from tracker.rules.tactical.mechanics.checks import Check
from tracker.rules.tactical.mechanics.damage import Hit
from tracker.rules.tactical.model.table import Game


def _resisting(table: Game, who: Id, cloud: Cloud) -> Check:
    check = checks.standard(table, who, "Resist gas", "against the gas", "save")
    if cloud.strength:
        check = check.plus(checks.harder("Strength", cloud.strength))
    later = BaseGasSave(who=who, payload=cloud.payload, strength=cloud.strength).call()
    return replace(check, owed_as=("Gas check", later))


class TacticalHazards(HazardRules[Game]):
    payloads = gas.payload_options("tear", "sleep", "nerve")

    def burn(self, table: Game, who: Id, fir: int) -> None:
        damage.land(table, Hit(who, (Term("Fire", fir),), armour_less=fir))

    def breathe(self, table: Game, victims: Sequence[Id], cloud: Cloud) -> None:
        effect = table.chart("gases").named(cloud.payload)
        breathing = gas.unsealed(table, victims)
        results = checks.make_all(table, [_resisting(table, who, cloud) for who in breathing])
        for who, result in zip(breathing, results, strict=True):
            if result.passed:
                damage.report(table, who, ["to roll" if result.owed else "resists"], [], named=True)
                continue
            if name := effect.text("Condition"):
                until = conditions.for_turns(table, who, max(1, effect.whole("Rounds")))
                conditions.prolong(table, who, name, until)
                damage.report(table, who, [name.lower()], [name.lower()], named=True)
            if harm := effect.whole("Damage"):
                damage.land(
                    table, Hit(who, (Term(gas.cloud_name(cloud), harm),), unmitigated=True), named=True
                )
