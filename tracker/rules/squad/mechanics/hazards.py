"""What fire and gas do to a character."""

from collections.abc import Sequence

from tracker.core.combat import conditions, gas
from tracker.core.dice.questions import HIT_OR_MISS, PASS_OR_FAIL, Option, Roll
from tracker.core.engine.action import Action
from tracker.core.engine.display import ConditionKind
from tracker.core.engine.fields import Who
from tracker.core.engine.hooks import HazardRules
from tracker.core.state.board import Cloud, Count
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.squad.mechanics import damage as wounds
from tracker.rules.squad.model.settings import Game, figure

GASSED = "Gassed"
CONDITIONS = (ConditionKind(GASSED, "Loses the next order.", "gas"),)
PAYLOADS = tuple(Option(name, gas.payload_name(name)) for name in (gas.SMOKE, "sleep", "tear"))


def burn(table: Game, who: Id, fir: int) -> None:
    hint = f"{fir} or less wounds."
    rolled = table.roll(
        Roll(who, "for the fire", "1d6", kind="damage", hint=hint, calls=HIT_OR_MISS, faces_only=True)
    )
    burnt = rolled.value <= fir if rolled.called is None else rolled.called
    text = f"is {'not ' * burnt}over FIR {fir}" if rolled.called is None else "called"
    table.step("Fire", rolled.terms, text, about=who)
    if burnt:
        wounds.change(table, who, 1)
    else:
        table.outcome("no wound", told="no wound")


def _save(table: Game, who: Id, strength: int, against: int) -> Roll:
    sheet = table.get(who)
    hurt = Term(sheet.level, wounds.penalty(table, sheet.wounds))
    return Roll(
        who,
        "against the gas",
        "1d6",
        kind="save",
        terms=(Term("STR", sheet.strength), *[hurt] * bool(hurt.value), *conditions.terms(sheet, "tests")),
        hint=f"The total must be over {against}.",
        calls=PASS_OR_FAIL,
        owed_as=("Gas test", ResistGas(who=who, strength=strength).call()),
    )


def breathe(table: Game, victims: Sequence[Id], strength: int) -> None:
    against = figure(table, "Gas") + strength
    for who in victims:
        if table.get(who).sealed:
            table.step(ref(who), text="is sealed against it", about=who)
    breathing = [who for who in victims if not table.get(who).sealed]
    saves = table.roll_all(_save(table, who, strength, against) for who in breathing)
    for who, rolled in zip(breathing, saves, strict=True):
        if rolled.owed:
            continue
        passed = rolled.total > against if rolled.called is None else rolled.called
        text = f"is {'not ' * (not passed)}over {against}" if rolled.called is None else "called"
        table.step(ref(who), rolled.terms, text)
        words = f"{ref(who)} {'resists' if passed else 'loses an order'}"
        table.outcome(words, told=words)
        if not passed:
            conditions.apply(table, who, GASSED)


class ResistGas(Action):
    """The test that a player left owed."""

    verb = "resist"
    words = ("strength",)
    title = "Gas test"
    shown = "elsewhere"
    who: Who
    strength: Count = 0

    def run(self, table: Game) -> None:
        table.begin(f"{ref(self.who)} fights off the gas")
        breathe(table, [self.who], self.strength)


class SquadHazards(HazardRules[Game]):
    payloads = PAYLOADS

    def burn(self, table: Game, who: Id, fir: int) -> None:
        burn(table, who, fir)

    def breathe(self, table: Game, victims: Sequence[Id], cloud: Cloud) -> None:
        breathe(table, victims, cloud.strength)
