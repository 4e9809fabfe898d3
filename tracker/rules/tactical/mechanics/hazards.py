"""What fire and gas do to a character."""

from collections.abc import Sequence
from dataclasses import replace

from tracker.core.combat import conditions, gas
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Who
from tracker.core.engine.hooks import HazardRules
from tracker.core.state.board import Cloud, Count
from tracker.core.state.log import Term
from tracker.core.state.model import Id, Name
from tracker.core.text.references import ref
from tracker.rules.tactical.mechanics import checks
from tracker.rules.tactical.mechanics import damage as wounds
from tracker.rules.tactical.mechanics.checks import Check
from tracker.rules.tactical.mechanics.damage import Hit
from tracker.rules.tactical.model.settings import Game

PAYLOADS = tuple(Option(name, gas.payload_name(name)) for name in (gas.SMOKE, "tear", "sleep", "nerve"))


def burn(table: Game, who: Id, fir: int) -> None:
    wounds.land(table, Hit(who, (Term("Fire", fir),), armour_less=fir))


def _resisting(table: Game, who: Id, payload: str, strength: int) -> Check:
    check = checks.standard(table, who, "Resist gas", "against the gas", "save")
    owed = ResistGas(who=who, payload=payload, strength=strength).call()
    terms = [checks.harder("Strength", strength)] if strength else []
    return replace(check.plus(*terms), owed_as=("Gas check", owed))


def breathe(table: Game, victims: Sequence[Id], payload: str, strength: int) -> None:
    effect = table.chart("gases").named(payload)
    for who in victims:
        if table.get(who).sealed:
            table.step(ref(who), text="is sealed against it", about=who)
    breathing = [who for who in victims if not table.get(who).sealed]
    results = checks.make_all(table, [_resisting(table, who, payload, strength) for who in breathing])
    for who, result in zip(breathing, results, strict=True):
        if result.passed:
            wounds.report(table, who, ["to roll" if result.owed else "resists"], [], named=True)
            continue
        if name := effect.text("Condition"):
            until = conditions.for_turns(table, who, max(1, effect.whole("Rounds")))
            conditions.apply(table, who, name, until=until)
            wounds.report(table, who, [name.lower()], [name.lower()], named=True)
        if damage := effect.whole("Damage"):
            wounds.land(
                table, Hit(who, (Term(gas.payload_name(payload), damage),), unmitigated=True), named=True
            )


class ResistGas(Action):
    """The check that a player left owed."""

    verb = "resist"
    words = ("payload", "strength")
    title = "Gas check"
    shown = "elsewhere"
    who: Who
    payload: Name
    strength: Count = 0

    def run(self, table: Game) -> None:
        gas.announce_contact(table, f"{ref(self.who)} fights off the", self.payload)
        breathe(table, [self.who], self.payload, self.strength)


ACTIONS = (ResistGas,)


class TacticalHazards(HazardRules[Game]):
    payloads = PAYLOADS

    def burn(self, table: Game, who: Id, fir: int) -> None:
        burn(table, who, fir)

    def breathe(self, table: Game, victims: Sequence[Id], cloud: Cloud) -> None:
        breathe(table, victims, cloud.payload, cloud.strength)
