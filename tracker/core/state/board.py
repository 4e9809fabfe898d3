"""The map's state: floors, zones or grid, the cover, fire and gas on it, and what the players have seen."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.core.state.model import Id, Model, Name, Point

Count = Annotated[int, Field(ge=0, le=100_000)]
Length = Annotated[float, Field(gt=0, le=1_000_000)]
Fir = Annotated[int, Field(ge=1, le=20)]
LinkKind = Literal["open", "door", "closed door", "wall", "stairs", "ladder"]
CoverLevel = Literal["partial", "full"]
Height = Literal["low", "medium", "high"]
Corners = Annotated[tuple[Point, ...], Field(min_length=3)]
Elevation = Annotated[float, Field(ge=-10_000, le=10_000)]
GROUND = "Ground"
MOST_FLOORS = 20


class Zone(Model):
    id: Id
    name: Name
    outline: Corners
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
    window: bool = False
    """It stops people, fire and gas, but not sight or shots."""


class Stair(Model):
    """Joins a spot to the one above it."""

    foot: Point
    top: Point
    kind: Literal["stairs", "ladder"] = "stairs"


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
    """The place that burns, or an id of its own for a fire that fills no place."""
    fir: Fir
    inside: tuple[Id, ...] = ()
    """Whom the GM ticked."""
    name: Name | None = None
    at: Point | None = None
    """The middle of a fire that is smaller than its zone."""
    radius: Length = 1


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


class Floor(Model):
    """A thing is on the floor whose height its spot has."""

    id: Id
    name: Name
    height: Elevation
    backdrop: Backdrop | None = None
    areas: tuple[Corners, ...] = ()
    """On a grid, the parts that it covers. With none, it covers the whole grid."""


class Landing(Model):
    """Where a grenade or a shell came down."""

    at: Point
    name: Name
    round: Count = 0


class FogOverride(Model):
    outline: Corners
    shown: bool


class Fog(Model):
    on: bool = False
    explored: tuple[Annotated[tuple[Corners, ...], Field(min_length=1)], ...] = ()
    """Patches of ground that the players have seen: each is an outline, and then its holes."""
    overrides: tuple[FogOverride, ...] = ()
    """What the GM has revealed or hidden by hand. A later one wins."""
    spotted: tuple[Id, ...] = ()
    """Those whom the GM shows although they are out of sight."""


class Board(Model):
    zones: dict[Id, Zone] = {}
    links: tuple[Link, ...] = ()
    grid: Grid | None = None
    walls: tuple[Wall, ...] = ()
    backdrop: Backdrop | None = None
    """The ground floor's picture."""
    floors: Annotated[tuple[Floor, ...], Field(max_length=MOST_FLOORS)] = ()
    """Those besides the ground."""
    stairs: tuple[Stair, ...] = ()
    eye_level: Length = 1.6
    """How far above their floor people see from, in the rule set's unit."""
    fog: Fog = Field(default_factory=Fog)
    landings: tuple[Landing, ...] = ()
    covers: dict[Id, Cover] = {}
    fires: dict[Id, Fire] = {}
    clouds: dict[Id, Cloud] = {}

    @property
    def mapped(self) -> bool:
        return bool(self.zones or self.grid or self.backdrop or any(f.backdrop for f in self.floors))

    @property
    def every_floor(self) -> list[Floor]:
        """The ground too, and the lowest first."""
        ground = Floor(id="", name=GROUND, height=0, backdrop=self.backdrop)
        return sorted((ground, *self.floors), key=lambda floor: floor.height)

    def floor_at(self, height: float) -> Floor | None:
        return next((floor for floor in self.every_floor if floor.height == height), None)

    def picture_at(self, height: float) -> Backdrop | None:
        floor = self.floor_at(height)
        return floor.backdrop if floor else None
