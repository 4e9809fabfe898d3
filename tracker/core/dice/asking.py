"""How a rule gets dice and decisions without ever rolling or prompting itself."""

import random
from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from tracker.core.dice import expression as dice
from tracker.core.dice.questions import (
    Amount,
    Answer,
    Card,
    Choice,
    Confirm,
    Option,
    Question,
    Roll,
    Rolled,
    Where,
    Words,
)
from tracker.core.dice.typed_results import face_on
from tracker.core.errors import Refusal
from tracker.core.state.combatant import RollKind
from tracker.core.state.log import total
from tracker.core.state.model import Call, Id, Point

CONFIRM_KEY = "confirm"
_MOST_REROLLS = 1000


@dataclass
class Answers:
    """Where one run of an action gets its answers."""

    seed: int = 0
    given: Mapping[str, Answer] = field(default_factory=dict)
    roll_the_rest: bool = False
    unattended: bool = False
    """Nobody is there to ask: the app rolls, choices take their default and warnings are passed."""
    faces: deque[int] = field(default_factory=deque)
    """Used up, in order, before the app rolls any die of its own."""
    trial: int | None = None
    """For odds: the first die thrown takes each face in turn as this counts up, so its share is exact."""


class Paused(Exception):
    """Unwinds an action that needs answers from a person."""

    def __init__(self, questions: dict[str, Question]) -> None:
        self.questions = questions
        self.during: Call | None = None
        """Set by an action that runs others, such as a group's attack: which of them was under way."""


class Asker:
    """Answers are keyed by who, key, dice and occurrence, so that typing one die never shifts another.

    A question's `key` is its wording unless one is given. Saves hold keys, so a key never changes.
    """

    def __init__(self, answers: Answers) -> None:
        self._answers = answers
        self._seen: Counter[str] = Counter()
        self.asked: dict[str, tuple[Question, Answer]] = {}
        self.warnings: list[str] = []
        self.strict = False
        """While True, going past a rule is refused instead of confirmed."""
        self.automatic = False
        """True while the tactics act. They answer every choice that is not a player's."""

    def real_dice(self, who: Id | None, kind: RollKind) -> bool:
        raise NotImplementedError

    def owe(self, roll: Roll) -> None:
        raise NotImplementedError

    def is_player(self, who: Id) -> bool:
        raise NotImplementedError

    def app_decides(self, who: Id | None) -> bool:
        """Whether the tactics make this one's choices just now."""
        return self.automatic and (who is None or self._answers.unattended or not self.is_player(who))

    def warn(self, text: str) -> None:
        """Say that the action goes past a rule. All such warnings share one confirmation."""
        if self.strict:
            raise Refusal(text)
        if text not in self.warnings:
            self.warnings.append(text)

    def make_sure(self, text: str) -> None:
        """Confirm something that is allowed but probably a slip. Unlike a warning, it is not logged."""
        self.warn(text)
        self.confirm_warnings()
        self.warnings.remove(text)

    def confirm_warnings(self) -> None:
        if self.warnings and not self._answers.unattended and CONFIRM_KEY not in self._answers.given:
            raise Paused({CONFIRM_KEY: Confirm(tuple(self.warnings))})

    def roll(self, roll: Roll) -> Rolled:
        return self.roll_all([roll])[0]

    def roll_all(self, rolls: Iterable[Roll]) -> list[Rolled]:
        """Rolls that are due together, asked for in one list. One total for all of them is one result."""
        self.confirm_warnings()
        keyed = [(self._key(roll.who, roll.key or roll.purpose, roll.dice), roll) for roll in rolls]
        if self._has_one_total(keyed):
            keyed = keyed[:1]
        missing: dict[str, Question] = {}
        results: list[Rolled] = []
        for key, roll in keyed:
            if roll.unless_called and results and results[-1].called is not None:
                results.append(Rolled(roll, (), 0, called=not results[-1].called))
            else:
                results.append(self._rolled(key, roll, missing))
        if missing:
            raise Paused(missing)
        for result in results:
            if result.owed:
                self.owe(result.roll)
        return results

    def _has_one_total(self, keyed: Sequence[tuple[str, Roll]]) -> bool:
        if not keyed or not keyed[0][1].total_for_all:
            return False
        first, *others = (self._answers.given.get(key, Answer()) for key, _ in keyed)
        return first.total is not None and not any(other.settles_roll for other in others)

    def draw(
        self, drawers: Sequence[Id | None], purpose: str, deck: Iterable[int], *, key: str = ""
    ) -> list[int]:
        """A card each, from one deck. The app draws last, from what the people left."""
        self.confirm_warnings()
        left = list(deck)
        if len(drawers) > len(left):
            raise Refusal(f"There are only {len(left)} cards for {len(drawers)} to draw.")
        keys = {self._key(who, key or purpose, "card"): who for who in drawers}
        drawn: dict[str, int] = {}
        missing = []
        for key, who in keys.items():
            answer = self._answers.given.get(key)
            if answer and answer.number is not None and answer.number in left:
                drawn[key] = left.pop(left.index(answer.number))
            elif (answer is None or answer.number is not None) and self._typed(who, "initiative"):
                missing.append(key)
        if missing:
            raise Paused({key: Card(keys[key], purpose, tuple(left)) for key in missing})
        for key in (key for key in keys if key not in drawn):
            card = self._answers.faces.popleft() if self._answers.faces else self._random(key).choice(left)
            if card not in left:
                raise Refusal(f"Card {card} is not in the deck.")
            drawn[key] = left.pop(left.index(card))
        for key, who in keys.items():
            self.asked[key] = (Card(who, purpose, (drawn[key], *left)), Answer(number=drawn[key]))
        return [drawn[key] for key in keys]

    def choose(
        self,
        who: Id | None,
        question: str,
        options: Iterable[Option],
        default: str | None = None,
        *,
        key: str = "",
    ) -> str:
        """One of the options' values. The default is the first, unless another is named."""
        offered = tuple(options)
        choice = Choice(who, question, offered, (offered[0].value if default is None else default,))
        return self._picked(choice, key)[0] if len(offered) > 1 else offered[0].value

    def agree(self, who: Id | None, question: str, default: bool = True, *, key: str = "") -> bool:
        options = (Option("yes", "Yes"), Option("no", "No"))
        return self.choose(who, question, options, "yes" if default else "no", key=key) == "yes"

    def tick(
        self, question: str, options: Iterable[Option], default: Iterable[str] = (), *, key: str = ""
    ) -> tuple[str, ...]:
        """Any number of the options, as when the GM says who is in a blast."""
        choice = Choice(None, question, tuple(options), tuple(default), many=True)
        return self._picked(choice, key) if choice.options else ()

    def amount(
        self,
        who: Id | None,
        question: str,
        default: int,
        lowest: int = 0,
        highest: int = 9999,
        *,
        key: str = "",
    ) -> int:
        asked = Amount(who, question, default, lowest, highest)
        number = self._ask(asked, key, lambda a: a.number is None or lowest <= a.number <= highest).number
        return default if number is None else number

    def where(self, who: Id | None, question: str, default: Point, *, key: str = "") -> Point:
        return self._ask(Where(who, question, default), key).point or default

    def words(
        self, who: Id | None, question: str, default: str = "", *, hint: str = "", key: str = ""
    ) -> str:
        return self._ask(Words(who, question, default, hint), key).text or default

    def _picked(self, choice: Choice, key: str) -> tuple[str, ...]:
        values = {option.value for option in choice.options}
        picked = self._ask(choice, key, lambda answer: set(answer.picked or ()) <= values).picked
        return choice.default if picked is None or not (picked or choice.many) else picked

    def _ask(self, question: Question, key: str, fits: Callable[[Answer], bool] = lambda _: True) -> Answer:
        self.confirm_warnings()
        key = self._key(question.who, key or question.purpose, type(question).__name__)
        answer = self._answers.given.get(key)
        if answer is None or not fits(answer):
            if not (self._answers.unattended or self.app_decides(question.who)):
                raise Paused({key: question})
            answer = Answer()
        elif not self.app_decides(question.who):
            # What a player has chosen may go past a rule, and is confirmed as usual.
            self.strict = self.automatic = False
        self.asked[key] = (question, answer)
        return answer

    def _key(self, who: Id | None, purpose: str, what: str) -> str:
        key = f"{who or ''}|{purpose}|{what}"
        self._seen[key] += 1
        return f"{key}|{self._seen[key]}"

    def _random(self, key: str) -> random.Random:
        return random.Random(f"{self._answers.seed}|{key}")

    def _typed(self, who: Id | None, kind: RollKind) -> bool:
        return not (self._answers.unattended or self._answers.roll_the_rest) and self.real_dice(who, kind)

    def _rolled(self, key: str, roll: Roll, missing: dict[str, Question]) -> Rolled:
        expression = dice.parse(roll.dice)
        if not expression.sides:
            return Rolled(roll, (), expression.flat)
        answer = self._answers.given.get(key)
        if answer and answer.faces and answer.faces[0] in roll.reroll:
            answer = None
        if answer is None and self._typed(roll.who, roll.kind):
            missing[key] = roll
            return Rolled(roll, (), 0)
        if answer is None or not answer.settles_roll:
            answer = Answer(faces=self._thrown(key, roll, expression.sides))
        self.asked[key] = (roll, answer)
        if answer.owed or answer.called is not None:
            return Rolled(roll, (), 0, called=answer.called, owed=answer.owed)
        if answer.total is not None:
            return Rolled(roll, (), answer.total - total(roll.terms), given_total=True)
        if answer.counted:
            return Rolled(roll, answer.faces, expression.value(answer.faces), counted=True)
        if answer.sum is not None:
            return Rolled(roll, (), expression.value_of_sum(answer.sum))
        return self._followed_up(key, roll, answer.faces, missing)

    def _followed_up(
        self, key: str, roll: Roll, faces: tuple[int, ...], missing: dict[str, Question]
    ) -> Rolled:
        """Asks for the next die when a typed one stops at a 1 that fumbles or a top face that explodes."""
        expression = dice.parse(roll.dice)
        sides = expression.sides[0]
        if roll.fumbles and faces[0] == 1:
            again = Roll(roll.who, "for the fumble", f"1d{sides}", kind=roll.kind, faces_only=True)
            fumble = faces[1] if faces[1:] else self._rolled(f"{key}+", again, missing).value
            return Rolled(roll, (1,), expression.value((1,)), fumble=fumble)
        if not roll.explodes:
            return Rolled(roll, faces, expression.value(faces))
        if faces[-1] == sides:
            again = Roll(
                roll.who,
                f"again, after the {sides}",
                f"1d{sides}",
                kind=roll.kind,
                explodes=True,
                faces_only=True,
            )
            faces += self._rolled(f"{key}+", again, missing).faces
        return Rolled(roll, faces, expression.flat + sum(faces))

    def _thrown(self, key: str, roll: Roll, sides: tuple[int, ...]) -> tuple[int, ...]:
        own = self._random(key)

        def throw(die: int) -> int:
            if self._answers.trial is not None:
                face, self._answers.trial = self._answers.trial % die + 1, None
                return face
            if not self._answers.faces:
                return own.randint(1, die)
            face = face_on(die, self._answers.faces.popleft())
            if not 1 <= face <= die:
                raise Refusal(f"A d{die} cannot show {face} (rolling {roll.purpose}).")
            return face

        faces = [throw(die) for die in sides]
        for _ in range(_MOST_REROLLS):
            if faces[0] in roll.reroll:
                faces[0] = throw(sides[0])
            elif roll.explodes and faces[-1] == sides[0]:
                faces.append(throw(sides[0]))
            else:
                break
        if roll.fumbles and faces[0] == 1:
            faces.append(throw(sides[0]))
        return tuple(faces)
