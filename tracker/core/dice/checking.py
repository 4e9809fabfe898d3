"""Whether an answer is one that its question could have, wherever it came from."""

from tracker.core.dice import expression
from tracker.core.dice.questions import Amount, Answer, Card, Choice, Question, Roll
from tracker.core.errors import Refusal


def _check_roll(roll: Roll, answer: Answer) -> None:
    dice = expression.parse(roll.dice)
    # A die that explodes or fumbles may be followed by more of its kind.
    sides = dice.sides[:1] * len(answer.faces) if roll.explodes or roll.fumbles else dice.sides
    if answer.faces and len(answer.faces) != len(sides):
        raise Refusal(f"This roll is {expression.spoken(roll.dice)}, not {len(answer.faces)} dice.")
    for face, die in zip(answer.faces, sides, strict=False):
        if not 1 <= face <= die:
            raise Refusal(f"A d{die} cannot show {face}.")
    if answer.sum is not None and answer.sum not in dice.sums:
        raise Refusal(f"{expression.spoken(roll.dice)} cannot add up to {answer.sum}.")
    if (answer.called is not None and not roll.calls) or (answer.owed and not roll.owed_as):
        raise Refusal("This roll needs its dice.")


def _check_amount(amount: Amount, number: int) -> None:
    if not amount.lowest <= number <= amount.highest:
        raise Refusal(f"Give a number from {amount.lowest} to {amount.highest}.")


def check(question: Question | None, answer: Answer) -> None:
    if question is None:
        raise Refusal("That is no longer being asked.")
    if isinstance(question, Roll):
        _check_roll(question, answer)
    elif isinstance(question, Choice) and not set(answer.picked or ()) <= dict(question.options).keys():
        raise Refusal("That is not one of the choices.")
    elif isinstance(question, Card) and answer.number not in (None, *question.deck):
        raise Refusal(f"Card {answer.number} is not in the deck.")
    elif isinstance(question, Amount) and answer.number is not None:
        _check_amount(question, answer.number)
