"""What a map shows of one floor, as plain data. The GM's map, the players' screen and print all draw this."""

from typing import Literal, NamedTuple

from tracker.core.engine.display import Mark
from tracker.core.map.geometry import Box
from tracker.core.map.region import Patch
from tracker.core.state.board import Backdrop, Grid, Height
from tracker.core.state.model import Id, Point

State = Literal["", "prone", "stunned", "asleep", "dying", "dead", "out"]
BarrierKind = Literal["wall", "door", "open door", "window", "link"]
"""A link is a dotted line between two zones that are joined although they do not touch."""
HARM_BLOCKS = 4


class Room(NamedTuple):
    name: str
    patches: tuple[Patch, ...]
    indoors: bool = True
    warning: str = ""


class Barrier(NamedTuple):
    a: Point
    b: Point
    kind: BarrierKind


class Steps(NamedTuple):
    at: Point
    label: str
    ladder: bool = False


class Shelter(NamedTuple):
    """Cover, or on a grid an obstacle."""

    outline: tuple[Point, ...]
    name: str
    figures: str
    height: Height
    full: bool
    worn: float
    """From 0 for whole to 1 for nothing left."""


class Hazard(NamedTuple):
    kind: Literal["fire", "gas", "smoke"]
    patches: tuple[Patch, ...]
    label: str
    strength: int = 1
    brief: str = ""
    """What is written where the label would not fit."""


class Ground(NamedTuple):
    """The static part of one floor."""

    height: float = 0
    name: str = ""
    """Empty on a map with one floor."""
    extent: Box | None = None
    picture: Backdrop | None = None
    grid: Grid | None = None
    rooms: tuple[Room, ...] = ()
    below: tuple[Room, ...] = ()
    """The lower floors, which show past this one's edges."""
    above: tuple[Room, ...] = ()
    """Catwalks and balconies overhead."""
    barriers: tuple[Barrier, ...] = ()
    stairs: tuple[Steps, ...] = ()
    shelters: tuple[Shelter, ...] = ()
    hazards: tuple[Hazard, ...] = ()
    known: tuple[Patch, ...] | None = None
    """For the players: the only part of the picture and the grid that may be drawn. None is all of it."""


class Token(NamedTuple):
    id: Id
    name: str
    letters: str
    at: Point | None
    """None if it has not been placed yet."""
    side: int
    state: State = ""
    harm: int = 0
    """How many of `HARM_BLOCKS` are filled."""
    size: tuple[float, float] | None = None
    """A vehicle's length and width."""
    heading: int | None = None
    riders: int = 0
    picture: str = ""
    hidden: bool = False
    elsewhere: bool = False
    """It is on another floor."""

    @property
    def fallen(self) -> bool:
        return self.state in ("asleep", "dead", "out")


class Scenery(NamedTuple):
    ground: Ground = Ground()
    tokens: tuple[Token, ...] = ()
    marks: tuple[Mark, ...] = ()
    acting: Id | None = None
    picked: Id | None = None
    sight: tuple[Patch, ...] | None = None
    """What is in sight now. All else is shaded; with None, nothing is."""
    ruler: tuple[str, float] = ("m", 1)
    """The scale bar's unit, and its length on the map."""


class Racer(NamedTuple):
    id: Id
    name: str
    side: int
    behind: int
    words: str


class Race(NamedTuple):
    """A chase, which takes the map's place."""

    title: str
    racers: tuple[Racer, ...]
