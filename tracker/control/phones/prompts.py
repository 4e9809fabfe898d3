"""The rolls and choices asked of a seat: the keys for them, and the ticket that an answer must carry."""

import secrets
from dataclasses import dataclass, replace
from typing import Literal

from tracker.control.phones.redaction import told
from tracker.control.play.controller import Controller
from tracker.control.views.players_map import Visible
from tracker.core.dice import expression, typed_results
from tracker.core.dice.questions import Amount, Answer, Card, Choice, Option, Question, Roll, Words
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.run import ActionRun

_MOST_SIDES, _MOST_TAPPED = 20, 8
ON_A_PHONE = (Roll, Card, Choice, Amount, Words)


def new_ticket() -> str:
    return secrets.token_urlsafe(9)


class Tickets:
    """An id for each waiting question. Keys repeat from one action to the next, and tickets never do."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._run: ActionRun | None = None
        self.by_key: dict[str, str] = {}
        self.follow()

    def follow(self) -> None:
        """Call after every change. A ticket stays valid while others answer, but not after Back or undo."""
        pending, before = self._controller.pending, self._run
        self._run = pending.run if pending else None
        goes_on = (
            pending
            and before
            and pending.run.but(replies=pending.run.replies[: len(before.replies)]) == before
        )
        kept = self.by_key if goes_on else {}
        self.by_key = {key: kept.get(key) or new_ticket() for key in self._controller.request}

    def waiting(self) -> list[tuple[str, str, Question]]:
        """The questions that a phone can answer, each after its ticket and its key."""
        request = self._controller.request
        return [(self.by_key[key], key, q) for key, q in request.items() if isinstance(q, ON_A_PHONE)]


@dataclass(frozen=True)
class Ask:
    ticket: str
    title: str
    hint: str
    pad: Literal["keys", "faces", "pool", "number", "choice", "text"]
    """One tap; a tap for each die; counts of sixes and ones; digits; a list; or words."""
    keys: tuple[Option, ...] = ()
    dice: int = 1
    counted: tuple[int, ...] = ()
    """The faces that matter in a pool."""
    leave_it: str = "Roll it for me"


def _numbers(lowest: int, highest: int) -> tuple[Option, ...]:
    return tuple(Option(str(number), "") for number in range(lowest, highest + 1))


def _ask_roll(ticket: str, title: str, roll: Roll) -> Ask:
    dice, spoken = expression.parse(roll.dice), expression.spoken(roll.dice)
    sides = dice.sides
    if len(sides) == 1 and sides[0] <= _MOST_SIDES:
        faces = (face for face in range(1, sides[0] + 1) if face not in roll.reroll)
        keys = tuple(Option(str(face), "") for face in faces)
        again = " Roll again if it is not here." if roll.reroll else ""
        return Ask(ticket, title, f"Roll a d{sides[0]}, and tap what it shows.{again}", "keys", keys)
    if roll.pool:
        return Ask(ticket, title, f"Roll {spoken}.", "pool", _numbers(0, len(sides)), len(sides), roll.counts)
    if max(sides) <= _MOST_SIDES and (len(sides) <= _MOST_TAPPED or roll.faces_only or not dice.sums):
        thrown = " and ".join(f"{handful.number}d{handful.sides}" for handful in dice.handfuls)
        return Ask(
            ticket, title, f"Roll {thrown}, and tap each die.", "faces", _numbers(1, max(sides)), len(sides)
        )
    return Ask(ticket, title, f"Roll {spoken}, and enter what the dice alone add up to.", "number")


def ask_of(table: AnyTable, visible: Visible, ticket: str, question: Question, whose: str) -> Ask:
    """A question as a phone shows it. A roll's modifiers and target number are left out, as secrets."""
    purpose = told(table, visible, (question.told if isinstance(question, Roll) else "") or question.purpose)
    title = ": ".join(filter(None, [whose, purpose[:1].upper() + purpose[1:]]))
    if isinstance(question, Roll):
        row = told(table, visible, question.row)
        return _ask_roll(ticket, f"{title} ({row})" if row and row != whose else title, question)
    if isinstance(question, Card):
        cards = tuple(Option(str(card), "") for card in sorted(set(question.deck)))
        return Ask(ticket, title, "Draw a card, and tap it.", "keys", cards, leave_it="Draw it for me")
    if isinstance(question, Choice):
        options = tuple(Option(str(i), told(table, visible, o.label)) for i, o in enumerate(question.options))
        return Ask(ticket, title, "", "choice", options, leave_it="")
    if isinstance(question, Amount):
        hint = f"From {question.lowest} to {question.highest}."
        return Ask(ticket, title, hint, "number", leave_it=f"Leave it at {question.default}")
    return Ask(ticket, title, "", "text", leave_it="")


def read(question: Question, text: str) -> Answer:
    """Parse a phone's answer. Only the GM may call a result, give a total or leave a roll owed."""
    if isinstance(question, Choice):
        values = {str(index): option.value for index, option in enumerate(question.options)}
        return Answer(picked=(values.get(text, ""),))
    # Without its modifiers, so that no refusal tells of them.
    answer = typed_results.read_answer(
        replace(question, terms=(), hint="") if isinstance(question, Roll) else question, text
    )
    if answer.total is not None or answer.called is not None or answer.owed:
        raise Refusal("Those dice cannot show that.")
    return answer
