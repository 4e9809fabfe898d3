"""Contests of Strength between those who want the same square or item."""

from collections.abc import Sequence

from tracker.core.dice.questions import Roll
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import listed
from tracker.rules.squad.model.table import Game


def strongest(table: Game, rivals: Sequence[Id], prize: str) -> Id:
    """The rival with the highest Strength. Equals roll a d6 each, and again while they tie."""
    if len(rivals) == 1:
        return rivals[0]
    table.begin(f"{listed(map(ref, rivals))} contest {prize}")
    scores, label = {who: table.get(who).strength for who in rivals}, "Strength"
    while True:
        table.step(label, text=", ".join(f"{ref(who)} {score}" for who, score in scores.items()))
        best = [who for who, score in scores.items() if score == max(scores.values())]
        if len(best) == 1:
            table.announce(f"{ref(best[0])} wins")
            return best[0]
        dice = table.roll_all(
            Roll(who, f"for {prize}", "1d6", hint="The highest wins.", faces_only=True) for who in best
        )
        scores, label = {who: die.value for who, die in zip(best, dice, strict=True)}, "Tie, d6"
