"""What fire and gas do to a character."""

from collections.abc import Sequence

from tracker.core.combat import conditions, gas
from tracker.core.combat.checks import judge, passes
from tracker.core.dice.questions import HIT_OR_MISS, PASS_OR_FAIL, Roll
from tracker.core.engine.hooks import HazardRules
from tracker.core.state.board import Cloud
from tracker.core.state.log import Term
from tracker.core.state.model import Call, Id
from tracker.core.text.references import ref
from tracker.rules.squad.mechanics import damage
from tracker.rules.squad.model.conditions import GASSED
from tracker.rules.squad.model.table import Game

_MOST_NAMED = 2


def _save(table: Game, who: Id, strength: int, against: int) -> Roll:
    sheet = table.get(who)
    return Roll(
        who,
        "against the gas",
        "1d6",
        kind="save",
        terms=(
            Term("STR", sheet.strength),
            *damage.penalty_terms(table, sheet),
            *conditions.terms(sheet, "tests"),
        ),
        hint=f"The total must be over {against}.",
        calls=PASS_OR_FAIL,
        owed_as=("Gas test", Call(verb="resist", values={"who": who, "strength": strength})),
    )


def breathe(table: Game, victims: Sequence[Id], strength: int) -> None:
    against = table.figure("Gas") + strength
    saves = gas.saves(table, victims, lambda who: _save(table, who, strength, against))
    fates = []
    for who, rolled in saves.items():
        passed = passes(rolled, rolled.total > against)
        text = f"is over {against}" if passed else f"is not over {against}"
        table.step(ref(who), rolled.terms, text if rolled.called is None else "called")
        fates.append(f"{ref(who)} {'resists' if passed else 'loses an order'}")
        if not passed:
            conditions.apply(table, who, GASSED)
    seen = [table.get(who) for who in saves if not table.get(who).hidden]
    if len(fates) > _MOST_NAMED and len(seen) == len(fates):
        fates = [f"{len(seen)} caught, {sum(sheet.has(GASSED) for sheet in seen)} gassed"]
    for fate in fates:
        table.announce(fate)


class SquadHazards(HazardRules[Game]):
    payloads = gas.payload_options("sleep", "tear")

    def burn(self, table: Game, who: Id, fir: int) -> None:
        hint = f"{fir} or less wounds."
        roll = Roll(who, "for the fire", "1d6", kind="damage", hint=hint, calls=HIT_OR_MISS, faces_only=True)
        rolled = table.roll(roll)
        verdict = f"is over FIR {fir}" if rolled.value > fir else f"is not over FIR {fir}"
        if judge(table, "Fire", rolled, rolled.value <= fir, verdict, "called"):
            damage.change(table, who, 1)
        else:
            table.announce("no wound")

    def breathe(self, table: Game, victims: Sequence[Id], cloud: Cloud) -> None:
        breathe(table, victims, cloud.strength)
