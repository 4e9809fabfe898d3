"""What a rule set tells the window to show, as plain data. All text may hold references."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from tracker.core.state.log import Term
from tracker.core.state.model import Call, Id, Point

Tone = Literal["plain", "info", "good", "warn", "hurt", "bad", "fire", "gas"]


class ConditionKind(NamedTuple):
    """A condition that the rule set knows."""

    name: str
    help: str
    tone: Tone = "warn"
    modifiers: Mapping[str, int] = {}
    stacks: bool = False
    """True if applying it again adds to its level. Its modifiers then count once per level."""
    lasting: bool = False
    """True if it carries over to the next fight."""
    counts: Literal["level", "tick", "turns_left"] = "level"
    """The condition's field that a roster writes after its name, as in "Bleeding x2"."""


class Chip(NamedTuple):
    text: str
    tone: Tone = "plain"
    tip: str = ""
    call: Call | None = None
    """Run when the chip is clicked."""


class Segment(NamedTuple):
    """One block of an order row's gauge."""

    share: float
    tone: Tone


class Pip(NamedTuple):
    """Something that there is to spend, such as an action. Once spent it is drawn hollow."""

    ready: bool
    tip: str
    shape: Literal["disc", "diamond"] = "disc"
    call: Call | None = None
    """Run when the pip is clicked."""


class Row(NamedTuple):
    """The rule set's part of an order row. The core adds conditions, cover, hazards and the like."""

    gauge: tuple[Segment, ...] = ()
    chips: tuple[Chip, ...] = ()
    health: str = ""
    """In words that the players may see: Unhurt, Hurt, Badly hurt."""
    spent: bool = False
    """Whether they have used up their turn, so that a group moves on to its next member."""
    pips: tuple[Pip, ...] = ()
    """Drawn before the chips."""
    wound: Chip | None = None
    """The wound chip. It is sorted with the conditions, gravest first, so a crowded row hides the least."""
    urgent: tuple[Chip, ...] = ()
    """Chips that go before all the conditions, such as a roll that is waiting to be made."""
    minor: tuple[Chip, ...] = ()
    """Chips that go after all the others, and so are the first to give way in a crowded row."""


class Reading(NamedTuple):
    """One of a sheet's changing numbers, as in "Heavy pistol" and "5/8"."""

    kind: Literal["wounds", "armour", "ammunition", "other"]
    name: str
    value: str
    short: str = ""
    """For where several must share a line, as in "LA 14" for the left arm's SP."""

    @property
    def text(self) -> str:
        return f"{self.name} {self.value}".strip()


class Due(NamedTuple):
    what: str
    when: str
    turns: int = 0
    """From now, for sorting."""


class Mark(NamedTuple):
    """Something that a rule set draws on the map."""

    shape: Literal["circle", "area", "arrow", "line", "badge", "squares", "spot"]
    points: tuple[Point, ...]
    """For squares, their centres; `radius` is then half a side."""
    label: str = ""
    tone: Tone = "info"
    radius: float = 0
    overlay: str = ""
    """Marks that name an overlay get a switch beside Fire and Gas."""
    public: bool = False
    owner: Id | None = None
    """Whose whereabouts it gives away. The players see it only while they see its owner."""
    faint: bool = False
    """True for something that has already happened, such as last turn's moves."""
    hatched: bool = False
    """For squares of danger, which must show through any other shading."""
    planning: bool = False
    """True for a mark that helps to choose an action. It is hidden while a prompt waits."""
    side: int | None = None
    """For an order's arrow, the rank of the side that gave it. It then curves, clear of the tokens."""


class Lane(NamedTuple):
    """One vehicle in a chase."""

    who: Id
    behind: int
    """Metres behind the leader."""
    facts: tuple[str, ...]
    """Its speed, its driver and what it has declared. The players are shown those that are no secret."""


class Track(NamedTuple):
    """A chase, which is shown in the map's place."""

    title: str
    lanes: tuple[Lane, ...]
    verbs: tuple[tuple[str, str], ...] = ()
    """The actions that have a button under it, each with its caption."""


class Preview(NamedTuple):
    """What the action bar and the map show of an action before it is confirmed."""

    terms: tuple[Term, ...] = ()
    """Every modifier that applies, including any that the GM has switched off."""
    offered: tuple[Term, ...] = ()
    """Modifiers that the GM may want to add."""
    summary: str = ""
    marks: tuple[Mark, ...] = ()


class Outcome(NamedTuple):
    """What an attack came to; the odds count these."""

    hit: bool = False
    damage: int = 0
    out: bool = False
    friends: bool = False
    """An area attack hurt someone on the attacker's own side. `damage` and `out` leave them out."""
