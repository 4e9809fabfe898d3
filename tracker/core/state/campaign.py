"""A campaign and its encounters, generic in a rule set's own models so that no field is lost in a save."""

from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from pydantic import Field

from tracker.core.state.board import Board
from tracker.core.state.combatant import Combatant
from tracker.core.state.gear import Dropped
from tracker.core.state.library import Template
from tracker.core.state.log import Entry
from tracker.core.state.model import Id, Model, Name
from tracker.core.text.references import with_names

Cell = bool | int | float | str | None
"""One cell of a rule table."""
C = TypeVar("C", bound=Combatant)
"""The rule set's combatants."""
S = TypeVar("S", bound=Model)
"""Its scene: what it tracks in an encounter besides them."""
H = TypeVar("H", bound=Model)
"""Its house-rule settings."""


class Slot(Model):
    """A place in the order. A group shares one; a fast creature has several."""

    id: Id
    members: tuple[Id, ...]
    number: Annotated[int, Field(ge=0)] = 0
    """Which of its members' turns in the round this is, from 0."""
    initiative: int | None = None
    state: Literal["waiting", "acting", "delaying", "done"] = "waiting"
    begun: bool = False
    """True if this slot gave way in mid-turn, so its start-of-turn effects have already run."""


class Clock(Model):
    round: Annotated[int, Field(ge=0)] = 0
    turn: Annotated[int, Field(ge=0)] = 0
    tick: Annotated[int, Field(ge=0)] = 0
    """Turns since the fight began, which is what durations count."""
    slot: Id | None = None

    @property
    def started(self) -> bool:
        return self.round > 0


class Setup(Model, Generic[C, S]):
    """An encounter as it stood when its fight started."""

    order: tuple[Slot, ...]
    combatants: dict[Id, C]
    board: Board
    scene: S
    ground: tuple[Dropped, ...] = ()


class Encounter(Model, Generic[C, S]):
    id: Id
    name: Name
    notes: str = ""
    seed: int = 0
    clock: Clock = Field(default_factory=Clock)
    order: tuple[Slot, ...] = ()
    combatants: dict[Id, C] = {}
    departed: dict[Id, str] = {}
    """The names of those removed, for the log."""
    board: Board = Field(default_factory=Board)
    scene: S
    ground: tuple[Dropped, ...] = ()
    """The gear that has been dropped."""
    log: tuple[Entry, ...] = ()
    prepared: Setup[C, S] | None = None
    finished: bool = False
    shown_early: bool = False
    """The GM has shown it to the players before its fight."""

    @property
    def withheld(self) -> bool:
        """Whether the players may see nothing of it yet."""
        return not (self.clock.started or self.shown_early)

    @property
    def slot(self) -> Slot | None:
        return next((slot for slot in self.order if slot.id == self.clock.slot), None)

    def with_setup_kept(self) -> Self:
        return self.but(prepared={name: getattr(self, name) for name in Setup.model_fields})

    def name_of(self, who: Id) -> str | None:
        return self.combatants[who].name if who in self.combatants else self.departed.get(who)

    def named(self, text: str) -> str:
        """The text with a name in place of each reference."""
        return with_names(text, self.name_of)


class Campaign(Model, Generic[C, S, H]):
    format: Literal[2] = 2
    id: Annotated[str, Field(pattern=r"^[0-9a-f]{0,32}$")] = ""
    """Finds its backups and history after its file is moved. It is given with the first file."""
    rules: str
    name: Name
    settings: H
    gm_dice: bool = False
    """Whether the GM rolls real dice for fire, gas and the like."""
    charts: dict[str, tuple[tuple[Cell, ...], ...]] = {}
    """The rows of each rule table that the GM has edited."""
    library: tuple[Template, ...] = ()
    cast: dict[Id, C] = {}
    """The sheets that carry over between encounters, as of the last encounter that the GM left."""
    seating: tuple[Id, ...] = ()
    """The order in which players sit round the table, and are asked for their dice."""
    serial: int = 0
    """The last number used in an id."""
    current: Id
    encounters: Annotated[tuple[Encounter[C, S], ...], Field(min_length=1)]

    @property
    def encounter(self) -> Encounter[C, S]:
        return next(encounter for encounter in self.encounters if encounter.id == self.current)

    def with_encounter(self, changed: Encounter[C, S]) -> Self:
        encounters = tuple(changed if old.id == changed.id else old for old in self.encounters)
        return self.model_copy(update={"encounters": encounters})


AnyEncounter = Encounter[Any, Any]
AnyCampaign = Campaign[Any, Any, Any]
