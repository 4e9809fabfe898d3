"""The map's state: zones or a grid, and the cover, fire and gas on it."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.core.state.model import Id, Model, Name, Point

Count = Annotated[int, Field(ge=0, le=100_000)]
Length = Annotated[float, Field(gt=0, le=1_000_000)]
Fir = Annotated[int, Field(ge=1, le=20)]
LinkKind = Literal["open", "door", "closed door", "wall", "stairs"]
CoverLevel = Literal["partial", "full"]
Height = Literal["low", "medium", "high"]


class Zone(Model):
    id: Id
    name: Name
    outline: Annotated[tuple[Point, ...], Field(min_length=3)]
    indoors: bool = True
    concealed: bool = False
    """Kept off the players' screen until one of them enters it."""


class Link(Model):
    """How two zones meet. One that was found from a shared edge goes when the edge does."""

    a: Id
    b: Id
    kind: LinkKind = "open"
    by_hand: bool = False

    @property
    def passable(self) -> bool:
        return self.kind not in ("wall", "closed door")


class Grid(Model):
    columns: Annotated[int, Field(ge=1, le=200)]
    rows: Annotated[int, Field(ge=1, le=200)]
    size: Length = 1
    diagonals: bool = False
    indoors: bool = True


class Wall(Model):
    a: Point
    b: Point
    door: bool = False
    open: bool = False


class Cover(Model):
    """Something to hide behind; on a grid, an obstacle. The rule set names and uses the two numbers."""

    id: Id
    name: Name = "Cover"
    at: Point | None = None
    size: tuple[Length, Length] = (2, 0.6)
    level: CoverLevel = "partial"
    height: Height = "low"
    protection: Count = 0
    durability: Count = 0
    full_durability: Count = 0


class Fire(Model):
    id: Id
    """The place that burns, or an id of its own for a fire that is not on a map."""
    fir: Fir
    inside: tuple[Id, ...] = ()
    """Whom the GM ticked."""


class Cloud(Model):
    id: Id
    payload: Name
    strength: Count = 0
    at: Point | None = None
    radius: Length = 3
    indoors: bool = True
    age: Count = 0
    lasts: Annotated[int, Field(ge=1, le=1000)] = 2
    inside: tuple[Id, ...] = ()
    """Whom the GM ticked."""
    dosed: tuple[Id, ...] = ()
    """A cloud asks each person for one save."""


class Backdrop(Model):
    picture: str
    corner: Point = (0, 0)
    size: tuple[Length, Length]


class Board(Model):
    zones: dict[Id, Zone] = {}
    links: tuple[Link, ...] = ()
    grid: Grid | None = None
    walls: tuple[Wall, ...] = ()
    backdrop: Backdrop | None = None
    covers: dict[Id, Cover] = {}
    fires: dict[Id, Fire] = {}
    clouds: dict[Id, Cloud] = {}

    @property
    def mapped(self) -> bool:
        return bool(self.zones or self.grid or self.backdrop)
