"""What a rule can ask of the people at the table, and what comes back."""

import re
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from tracker.core.dice import expression
from tracker.core.state.combatant import RollKind
from tracker.core.state.log import Term, total
from tracker.core.state.model import Call, Id, Model, Point
from tracker.core.text.wording import count

HIT_OR_MISS = ("hit", "miss")
PASS_OR_FAIL = ("pass", "fail")
_ONE_DIE, _HALVED_DIE = re.compile(r"1d\d+"), re.compile(r"1?(d\d+)/2")


class Option(NamedTuple):
    value: str
    label: str


@dataclass(frozen=True, slots=True)
class Roll:
    """Reads as "Mara rolls <purpose>"."""

    who: Id | None
    """None is the GM, rolling for the world."""
    purpose: str
    dice: str = "1d10"
    _: KW_ONLY
    key: str = ""
    """Identifies the roll among saved answers; empty for `purpose`. Keep changing numbers out of it."""
    kind: RollKind = "check"
    terms: tuple[Term, ...] = ()
    """Added to the dice to make the total."""
    told: str = ""
    """What the players see in place of a `purpose` that would give a secret away."""
    hint: str = ""
    """What the roll needs, such as "under 7"."""
    calls: tuple[str, ...] = ()
    """The words for success and failure that may be typed instead of dice."""
    explodes: bool = False
    fumbles: bool = False
    """A natural 1 is followed by one more die."""
    pool: bool = False
    """Faces matter and the sum does not; counts of sixes and ones will do."""
    counts: tuple[int, ...] = (6, 1)
    """The faces that matter in a pool. Where only one does, a bare number is a count of it."""
    faces_only: bool = False
    names: tuple[tuple[str, int], ...] = ()
    """The word for each face, such as ("torso", 2)."""
    reroll: frozenset[int] = frozenset()
    """Faces that do not count and are rolled again."""
    row: str = ""
    """Rolls asked together with the same row share one field, as in "14 torso"."""
    unless_called: bool = False
    """Not asked for when the roll before it was called."""
    total_for_all: bool = False
    """On the first of several rolls that are summed: a total given for it alone stands for them all."""
    owed_as: tuple[str, Call] | None = None
    """A label, and the action that makes this roll later if it is left owed."""


class Card(NamedTuple):
    who: Id | None
    purpose: str
    deck: tuple[int, ...]
    """The cards still to be had."""


class Choice(NamedTuple):
    who: Id | None
    purpose: str
    options: tuple[Option, ...]
    default: tuple[str, ...]
    many: bool = False


class Amount(NamedTuple):
    who: Id | None
    purpose: str
    default: int
    lowest: int
    highest: int


class Where(NamedTuple):
    who: Id | None
    purpose: str
    default: Point


class Words(NamedTuple):
    who: Id | None
    purpose: str
    default: str
    hint: str = ""


class Confirm(NamedTuple):
    """The one confirmation that going past the rules takes."""

    warnings: tuple[str, ...]
    who: None = None
    purpose: str = "Go ahead anyway?"


Question = Roll | Card | Choice | Amount | Where | Words | Confirm


class Answer(Model):
    """One reply. An empty one leaves the roll to the app, or takes the default."""

    faces: tuple[int, ...] = ()
    counted: bool = False
    """Only the sixes and ones were given, so the other faces are stand-ins."""
    sum: int | None = None
    total: int | None = None
    called: bool | None = None
    owed: bool = False
    picked: tuple[str, ...] | None = None
    number: int | None = None
    point: Point | None = None
    text: str | None = None

    @property
    def settles_roll(self) -> bool:
        return bool(self.faces) or self.owed or (self.sum, self.total, self.called) != (None, None, None)


def show_faces(faces: tuple[int, ...]) -> str:
    """The faces; or, where a player gave only the sixes and ones and the rest are 0, those counts."""
    if all(faces):
        return " ".join(map(str, faces))
    counts = ((faces.count(6), "six", "sixes"), (faces.count(1), "one", "ones"))
    return " and ".join(count(*each) for each in counts if each[0]) or "no sixes"


@dataclass(frozen=True, slots=True)
class Rolled:
    """A finished roll. Check `owed`, then `called`, before reading the numbers of one that allows them."""

    roll: Roll
    faces: tuple[int, ...]
    """Empty when only a sum, a total or a call was given. An exploding die's run is all here."""
    value: int
    """The dice expression alone."""
    called: bool | None = None
    fumble: int | None = None
    """The die that followed a natural 1."""
    owed: bool = False
    given_total: bool = False
    counted: bool = False

    @property
    def known(self) -> tuple[int, ...]:
        """The faces, with 0 for each that nobody read out."""
        return tuple(face if face in (1, 6) or not self.counted else 0 for face in self.faces)

    @property
    def total(self) -> int:
        return self.value + total(self.roll.terms)

    @property
    def natural(self) -> int | None:
        return self.faces[0] if self.faces else None

    def count(self, face: int) -> int:
        return self.faces.count(face)

    @property
    def terms(self) -> tuple[Term, ...]:
        """The whole sum for the log: the modifiers, then the dice."""
        if self.called is not None or self.owed:
            return ()
        if self.given_total:
            return (Term("called as", self.total),)
        name = expression.spoken(self.roll.dice)
        if _ONE_DIE.fullmatch(name):
            name = name.removeprefix("1")
        if len(self.faces) == 1 and (halved := _HALVED_DIE.fullmatch(name)):
            name = f"{halved[1]} {self.faces[0]} halved to"
        elif self.faces and self.faces != (self.value,):
            name += f" ({' '.join(map(str, self.faces))})"
        return (*self.roll.terms, Term(name, self.value))
