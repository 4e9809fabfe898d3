"""The parts of a rule set that the core calls. A rule set subclasses each, and overrides what differs.

`T` is the rule set's own type of `Table`. It is a type variable because `Table` imports this module.
"""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, TypeVar

from tracker.core.dice.questions import Option
from tracker.core.engine.display import ConditionKind, Due, Mark, Reading, Row, Track
from tracker.core.engine.gear import GearRules
from tracker.core.engine.secrets import SecretRules
from tracker.core.map.space import Space
from tracker.core.state.board import Board, Cloud, Cover
from tracker.core.state.campaign import C, Campaign, Encounter, H, S, Slot
from tracker.core.state.condition import Condition
from tracker.core.state.library import LibraryReader, no_templates
from tracker.core.state.model import Call, Id, Point
from tracker.core.state.schema import Schema

Recovery = Literal["heal", "repair", "resupply"]


class _Table(Protocol):
    """What the defaults below need of a table."""

    @property
    def space(self) -> Space: ...

    def out(self, who: Id) -> str: ...


T = TypeVar("T", bound=_Table)


class SheetRules(ABC, Generic[C, T]):
    """Making, healing and resetting a sheet, and the conditions that it can have."""

    conditions: Sequence[ConditionKind] = ()
    modifiers: Sequence[Option] = ()
    """What a condition can modify."""

    @abstractmethod
    def new_combatant(self, key: Id, name: str, kind: str) -> C:
        """A sheet that is fit to fight with nothing filled in."""

    @abstractmethod
    def out(self, combatant: C) -> str:
        """Why the sheet puts them out of the fight for good, in a word; else empty."""

    @abstractmethod
    def recovered(self, combatant: C, how: Recovery) -> C:
        """The sheet with wounds healed, armour repaired or ammunition refilled."""

    def down(self, combatant: C) -> bool:
        """Whether they are no threat, although they keep their place in the order."""
        return False

    def shakes_off(self, table: T, combatant: C) -> tuple[str, ...]:
        """The conditions that put them down only until they make a save of their own."""
        return ()

    def rested(self, table: T, combatant: C, days: float) -> C:
        """The sheet after that long at rest. Here and in the next two, it need not be at the table."""
        return combatant

    def days_to_heal(self, table: T, combatant: C) -> float:
        """0 if they are fit, and infinity if time alone will not do it."""
        return 0

    def dying(self, table: T, combatant: C) -> bool:
        return False

    def near_death(self, combatant: C) -> bool:
        """Whether their token looks dying, although time alone will not kill them."""
        return False

    def edited(self, table: T, before: C, after: C) -> C:
        """`after`, with whatever follows from the GM's change to it."""
        return after

    def between_fights(self, combatant: C) -> C:
        """The sheet without what belongs to one fight: actions used, aim, orders."""
        return combatant

    def forget(self, table: T, who: Id) -> None:
        """The combatant is about to be removed: drop what the scene and other sheets hold about them."""


class TurnRules(ABC, Generic[C, T]):
    """Initiative, the clock, and what happens as each turn and round begins and ends."""

    turns_per_round = 1
    round_word = "Round"
    turn_word = "round"
    """What one tick of the clock is called."""
    turn_seconds = 6
    has_initiative = True
    low_first = False
    tie_die = ""
    """Settles the ties that `tie_break` leaves; without one they keep their order."""
    can_delay = True

    def turns_of(self, combatant: C) -> int:
        return 1

    def group_of(self, combatant: C) -> str:
        return combatant.group

    @abstractmethod
    def roll_initiative(self, table: T, slots: Sequence[Slot]) -> Sequence[int]:
        """A value for each slot, asked for in one list and logged as steps."""

    def rerolls_initiative(self, table: T) -> bool:
        return False

    def tie_break(self, table: T, who: Id) -> int:
        """Settles equal initiative: the higher number goes first."""
        return 0

    def begin_round(self, table: T) -> None:
        """Before the round's first `begin_turn`."""

    def begin_turn(self, table: T) -> None:
        """The clock has ticked, and initiative is still to be rolled."""

    def begin_acting(self, table: T, who: Id) -> None:
        """This combatant's turn starts; not called again after a delay or an interruption."""

    def has_acted(self, table: T, who: Id) -> bool:
        """Whether the one who is acting has used any of their turn."""
        return False

    def cannot_act(self, table: T, who: Id) -> str:
        """Why someone who is still in the order can do nothing, such as "stunned"; empty if they can act.

        The action bar shows it in place of their attacks, and offers to pass the turn.
        """
        return ""

    def end_acting(self, table: T, who: Id) -> None:
        """This combatant's turn ends."""

    def end_turn(self, table: T) -> None:
        """Everyone has acted."""

    def end_round(self, table: T) -> None:
        """After the round's last `end_turn`, before fire spreads."""

    def condition_ended(self, table: T, who: Id, condition: Condition) -> None:
        """The condition's time ran out."""

    def next_word(self, table: T) -> str:
        """The caption of the button that passes the turn, once the fight has started."""
        return "Next"


class MapRules(ABC, Generic[C, T]):
    """Distance, movement and cover."""

    unit = "m"
    unit_metres = 1.0
    needs_map = False
    ranges_are_measured = True
    """False where range is counted in zones."""
    has_floors = True
    has_cover = True
    """False where obstacles only block the way and the view, and nobody is "behind" one."""
    cover_numbers = ("Protection", "Durability")
    """What this game calls a cover's two numbers; empty for one that it does not use."""

    def new_board(self) -> Board:
        return Board()

    def from_metres(self, metres: float) -> float:
        return round(metres / self.unit_metres, 2)

    def length(self, distance: float) -> str:
        return f"{round(distance, 1):g} {self.unit}"

    def ruler(self, table: T) -> tuple[str, float]:
        """The unit of the scale bar and of sizes drawn, with its length in the map's own unit."""
        return self.unit, 1

    def reach(self, table: T, who: Id) -> Sequence[Mark]:
        """How far each action would take them, shown while their token is dragged."""
        return ()

    @abstractmethod
    def describe_range(self, table: T, who: Id | None, a: Point, b: Point) -> str:
        """The label on a range line, such as "11 m · Close" for the weapon that `who` holds."""

    def route(self, table: T, who: Id, a: Point, b: Point) -> list[Point] | None:
        return table.space.route(a, b)

    @abstractmethod
    def describe_move(self, table: T, who: Id, route: Sequence[Point]) -> str:
        """The label on a token while it is dragged."""

    @abstractmethod
    def move(self, table: T, who: Id, route: Sequence[Point]) -> None:
        """Charge for the move and make it. `movement.move_freely` charges nothing."""

    def outdated(self, table: T, attack: Call) -> tuple[str, ...]:
        """The values of an earlier attack that a repeat works out afresh, from where everyone is now."""
        return ()

    def stepped(self, table: T, who: Id, before: Point | None) -> bool:
        """Called after each step of a move. False stops the move."""
        return True

    def takes_cover(self, table: T, who: Id) -> bool:
        """Whether standing beside cover puts them behind it."""
        return self.has_cover

    def token_size(self, combatant: C) -> tuple[float, float] | None:
        """The width and depth of a token drawn to scale, such as a vehicle's."""
        return None

    @abstractmethod
    def cover_presets(self, table: T) -> Sequence[Cover]:
        """What the Cover tool offers; the first is also the no-map toggle's. Their ids are ignored."""


class HazardRules(ABC, Generic[T]):
    """What fire and gas do to those in them."""

    payloads: Sequence[Option] = ()
    """What a cloud can carry, smoke included."""
    gas_has_strength = True

    def exposed(self, table: T, who: Id) -> bool:
        """Whether fire around them reaches them."""
        return not table.out(who)

    @abstractmethod
    def burn(self, table: T, who: Id, fir: int) -> None:
        """One hit from fire, within the log entry that the core began."""

    @abstractmethod
    def breathe(self, table: T, victims: Sequence[Id], cloud: Cloud) -> None:
        """The cloud's effect on those newly in it, with their saves in one list."""


class Presenter(ABC, Generic[T]):
    """What the window shows of the game, as plain data."""

    @abstractmethod
    def row(self, table: T, who: Id) -> Row: ...

    @abstractmethod
    def brief(self, table: T, who: Id) -> str:
        """Wounds and armour in one line, shown beside an attack on them."""

    @abstractmethod
    def readings(self, table: T, sheet: Any) -> Sequence[Reading]:
        """The numbers that a fight changes, wounds first. The sheet need not be at the table."""

    def plates(self, table: T, sheet: Any) -> Mapping[str, str]:
        """Armour by hit location, for rules whose sheet has a figure."""
        return {}

    def weapons(self, table: T, who: Id) -> Sequence[Option]:
        """For the action bar's weapon menu, the one in hand first. Fills an action's `weapon` field."""
        return ()

    def coming_up(self, table: T) -> Sequence[Due]:
        return ()

    def marks(self, table: T, selected: Id | None) -> Sequence[Mark]:
        return ()

    def track(self, table: T) -> Track | None:
        return None


@dataclass(frozen=True, eq=False)
class Rules(Generic[C, S, H]):
    """A rule set as a table holds it."""

    id: str
    schema: Schema[C, S, H]
    sheets: SheetRules[C, Any]
    turns: TurnRules[C, Any]
    map: MapRules[C, Any]
    hazards: HazardRules[Any]
    presenter: Presenter[Any]
    actions: Any
    """A `Catalogue`. It, `roster` and `tactics` are built on `Table`, so only `RuleSet` names their types."""
    roster: Any
    tactics: Any
    secrets: SecretRules[Any]
    gear: GearRules[Any, Any]
    personal_library: LibraryReader = no_templates
    """Passed in by whoever opens the campaign, since the core opens no user's files."""

    def with_library(self, personal_library: LibraryReader) -> "Rules[C, S, H]":
        parts: dict[str, Any] = vars(self) | {"personal_library": personal_library}
        return Rules(**parts)

    def new_encounter(self, key: Id, name: str) -> Encounter[C, S]:
        board, scene = self.map.new_board(), self.schema.scene_type()
        return self.schema.encounter_type(
            id=key, name=name, seed=random.getrandbits(48), board=board, scene=scene
        )

    def new_campaign(self, name: str) -> Campaign[C, S, H]:
        first = self.new_encounter("e1", "First encounter")
        settings = self.schema.settings_type()
        return self.schema.campaign_type(
            rules=self.id, name=name, settings=settings, serial=1, current="e1", encounters=(first,)
        )


AnyRules = Rules[Any, Any, Any]
