"""Everything that the rest of the app may ask of a rule set."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple

from pydantic import TypeAdapter

from tracker.core.combat import movement
from tracker.core.combat.conditions import ConditionKind
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.display import Due, Mark, Row
from tracker.core.engine.table import Table
from tracker.core.errors import Refusal
from tracker.core.state.board import Board, Cloud, Cover
from tracker.core.state.campaign import C, Campaign, Encounter, H, S, Slot
from tracker.core.state.combatant import Condition
from tracker.core.state.log import ref
from tracker.core.state.model import Call, Id, Model, Point
from tracker.core.state.rule_tables import Cell

if TYPE_CHECKING:
    from tracker.core.roster.format import RosterFormat

Recovery = Literal["heal", "repair", "resupply"]


class GearKind(NamedTuple):
    """A kind of library gear: its model, which has a `name`, and the sheet's field that holds it."""

    model: type[Model]
    field: str


class Preset(NamedTuple):
    """House rules that go together: values for some settings, and rows for some tables."""

    help: str
    settings: Mapping[str, Any]
    charts: Mapping[str, Sequence[Sequence[Cell]]]


class RuleSet(ABC, Generic[C, S, H]):
    id: str
    combatant_type: Any
    """A Combatant subclass, or a union of them told apart by a `kind` field."""
    scene_type: type[S]
    settings_type: type[H]
    kinds: tuple[str, ...] = ("person",)
    """What "Add" offers, and the library's kinds of sheet."""
    gear: Mapping[str, GearKind] = {}
    presets: Mapping[str, Preset] = {}

    unit = "m"
    unit_metres = 1.0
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
    needs_map = False

    conditions: Sequence[ConditionKind] = ()
    modifiers: Sequence[Option] = ()
    """What a condition can modify."""
    payloads: Sequence[Option] = ()
    """What a cloud can carry, smoke included."""
    gas_has_strength = True
    has_cover = True
    """False where obstacles only block the way and the view, and nobody is "behind" one."""
    cover_numbers = ("Protection", "Durability")
    """What this game calls a cover's two numbers; empty for one that it does not use."""

    # Actions

    @abstractmethod
    def common_actions(self) -> Sequence[type[Action]]:
        """Those needed for the first paint: the action bar's, the map tools, and any with a key."""

    def rare_actions(self) -> Sequence[type[Action]]:
        """The rest. Import them here, so that start-up does not pay for them."""
        return ()

    @cached_property
    def first_actions(self) -> dict[str, type[Action]]:
        from tracker.core.actions.catalogue import common_actions

        return {action.verb: action for action in (*common_actions(self), *self.common_actions())}

    @cached_property
    def actions(self) -> dict[str, type[Action]]:
        """By verb. A rule set's action replaces the core's of the same verb."""
        from tracker.core.actions.catalogue import rare_actions

        own = (*self.common_actions(), *self.rare_actions())
        return self.first_actions | {action.verb: action for action in (*rare_actions(self), *own)}

    def action_type(self, verb: str) -> type[Action]:
        kind = self.first_actions.get(verb) or self.actions.get(verb)
        if kind is None:
            raise Refusal(f"These rules have no action “{verb}”.")
        return kind

    def action(self, call: Call) -> Action:
        return self.action_type(call.verb).model_validate(call.values)

    # State

    @cached_property
    def campaign_type(self) -> type[Campaign[C, S, H]]:
        generic: Any = Campaign
        kind: type[Campaign[C, S, H]] = generic[self.combatant_type, self.scene_type, self.settings_type]
        return kind

    @cached_property
    def sheets(self) -> TypeAdapter[C]:
        return TypeAdapter(self.combatant_type)

    def new_board(self) -> Board:
        return Board()

    def new_encounter(self, key: Id, name: str) -> Encounter[C, S]:
        generic: Any = Encounter
        kind: type[Encounter[C, S]] = generic[self.combatant_type, self.scene_type]
        return kind(
            id=key, name=name, seed=random.getrandbits(48), board=self.new_board(), scene=self.scene_type()
        )

    def new_campaign(self, name: str) -> Campaign[C, S, H]:
        first = self.new_encounter("e1", "First encounter")
        settings = self.settings_type()
        return self.campaign_type(
            rules=self.id, name=name, settings=settings, serial=1, current="e1", encounters=(first,)
        )

    @abstractmethod
    def new_combatant(self, key: Id, name: str, kind: str) -> C:
        """A sheet that is fit to fight with nothing filled in."""

    def kind_of(self, combatant: C) -> str:
        return str(getattr(combatant, "kind", self.kinds[0]))

    @abstractmethod
    def roster(self) -> "RosterFormat[C]": ...

    @abstractmethod
    def out(self, combatant: C) -> str:
        """Why the sheet puts them out of the fight for good, in a word; else empty."""

    @abstractmethod
    def recovered(self, combatant: C, how: Recovery) -> C:
        """With wounds healed, armour repaired or ammunition refilled."""

    def between_fights(self, combatant: C) -> C:
        """Without what only means something in this fight: actions used, aim, orders."""
        return combatant

    def forget(self, table: Table[C, S, H], who: Id) -> None:
        """They are about to be removed: drop what the scene and other sheets hold about them."""

    # The order and the clock

    def turns_of(self, combatant: C) -> int:
        return 1

    def group_of(self, combatant: C) -> str:
        return combatant.group

    @abstractmethod
    def roll_initiative(self, table: Table[C, S, H], slots: Sequence[Slot]) -> Sequence[int]:
        """A value for each slot, asked for in one list and logged as steps."""

    def rerolls_initiative(self, table: Table[C, S, H]) -> bool:
        return False

    def tie_break(self, table: Table[C, S, H], who: Id) -> int:
        """Higher goes first."""
        return 0

    def begin_round(self, table: Table[C, S, H]) -> None:
        """Before the round's first `begin_turn`."""

    def begin_turn(self, table: Table[C, S, H]) -> None:
        """The clock has ticked, and initiative is still to be rolled."""

    def begin_acting(self, table: Table[C, S, H], who: Id) -> None:
        """Their own turn starts; not called again after a delay or an interruption."""

    def end_acting(self, table: Table[C, S, H], who: Id) -> None:
        """Their own turn ends."""

    def end_turn(self, table: Table[C, S, H]) -> None:
        """Everyone has acted."""

    def end_round(self, table: Table[C, S, H]) -> None:
        """After the round's last `end_turn`, before fire spreads."""

    def condition_ended(self, table: Table[C, S, H], who: Id, condition: Condition) -> None:
        """Its time ran out."""

    # The map

    def from_metres(self, metres: float) -> float:
        return round(metres / self.unit_metres, 2)

    def length(self, distance: float) -> str:
        return f"{round(distance, 1):g} {self.unit}"

    def describe_range(self, table: Table[C, S, H], who: Id | None, a: Point, b: Point) -> str:
        """The label on a range line, such as "11 m · Close" for the weapon that `who` holds."""
        return self.length(table.space.distance(a, b))

    def route(self, table: Table[C, S, H], who: Id, a: Point, b: Point) -> list[Point] | None:
        return table.space.route(a, b)

    def describe_move(self, table: Table[C, S, H], who: Id, route: Sequence[Point]) -> str:
        """The label on a token while it is dragged."""
        return self.length(movement.route_length(table, table.position(who), route))

    def move(self, table: Table[C, S, H], who: Id, route: Sequence[Point]) -> None:
        """Override to charge for the move, or to turn it into an order."""
        table.begin(f"{ref(who)} moves to {table.space.describe(route[-1])}")
        movement.walk(table, who, route)

    def stepped(self, table: Table[C, S, H], who: Id, before: Point | None) -> bool:
        """They have taken one step of a move. False stops them."""
        return True

    def takes_cover(self, table: Table[C, S, H], who: Id) -> bool:
        """Whether standing beside cover puts them behind it."""
        return self.has_cover

    def token_size(self, combatant: C) -> tuple[float, float] | None:
        """For those drawn to scale, such as vehicles."""
        return None

    @abstractmethod
    def cover_presets(self, table: Table[C, S, H]) -> Sequence[Cover]:
        """What the Cover tool offers; the first is also the no-map toggle's. Their ids are ignored."""

    def exposed(self, table: Table[C, S, H], who: Id) -> bool:
        """Whether fire around them reaches them."""
        return not table.out(who)

    @abstractmethod
    def burn(self, table: Table[C, S, H], who: Id, fir: int) -> None:
        """One hit from fire, within the log entry that the core began."""

    @abstractmethod
    def breathe(self, table: Table[C, S, H], victims: Sequence[Id], cloud: Cloud) -> None:
        """The cloud's effect on those newly in it, with their saves in one list."""

    # What the window shows

    @abstractmethod
    def row(self, table: Table[C, S, H], who: Id) -> Row: ...

    def bearing_on_others(self, combatant: C) -> object:
        """What `row` may read of this sheet for someone else. Their rows are kept while it stays equal."""
        return combatant

    @abstractmethod
    def brief(self, table: Table[C, S, H], who: Id) -> str:
        """Wounds and armour in one line, shown beside an attack on them."""

    def next_word(self, table: Table[C, S, H]) -> str:
        """On the button that passes the turn, once the fight has started."""
        return "Next"

    def weapons(self, table: Table[C, S, H], who: Id) -> Sequence[Option]:
        """For the action bar's weapon menu, the one in hand first. Fills an action's `weapon` field."""
        return ()

    def coming_up(self, table: Table[C, S, H]) -> Sequence[Due]:
        return ()

    def marks(self, table: Table[C, S, H], selected: Id | None) -> Sequence[Mark]:
        return ()


AnyRules = RuleSet[Any, Any, Any]
