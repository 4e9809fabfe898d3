"""What a rule set tells the shared tactics: its attacks, its ways to rearm, and how far someone can go."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from tracker.core.combat import movement
from tracker.core.engine.action import Action
from tracker.core.engine.table import AnyTable
from tracker.core.state.model import Id, Point

T = TypeVar("T", bound=AnyTable)


class Plan(NamedTuple):
    """An action that someone might take. One that would go past a rule is passed over for the next."""

    action: Action
    doing: str
    """Completes "Ganger 1: ...", as in "burst at Jinx"."""
    why: str = ""
    worth: float = 0
    """For an attack: a rough guess at the harm that it does. It only ranks one fighter's choices."""
    last_resort: bool = False
    """For an attack that is made only if there is no gun to fire or to reload."""
    target: Id | None = None


class Tactics(ABC, Generic[T]):
    """These only read the table, and never another side's secrets."""

    unused: Sequence[str] = ()
    """What a clever player has that these tactics never use. The forecast lists it."""
    counts_zones = False
    """Whether moves and ranges go by zones, so that one spot in a zone is as good as another."""

    @abstractmethod
    def attacks(self, table: T, who: Id, foe: Id) -> Iterable[Plan]:
        """Their ways to attack a foe in sight, from where they stand."""

    @abstractmethod
    def has_action(self, table: T, who: Id) -> bool:
        """Whether anything is left of their turn, besides walking."""

    @abstractmethod
    def in_range(self, table: T, who: Id, here: Point, there: Point) -> bool:
        """Whether they would be near enough, standing `here`, to fight someone `there`."""

    @abstractmethod
    def can_walk(self, table: T, who: Id, route: Sequence[Point], *, and_attack: bool = False) -> bool:
        """Whether what is left of their turn covers the route."""

    @abstractmethod
    def harm(self, table: T, who: Id) -> float:
        """Their wounds, from 0 for none to about 1 for enough to put them out."""

    def in_reach(self, table: T, who: Id, here: Point, there: Point) -> bool:
        """As `in_range`, but at a stretch: for rules in which they like to stand nearer than they must."""
        return self.in_range(table, who, here, there)

    def walk_cost(self, table: T, who: Id, route: Sequence[Point]) -> int:
        """What the route takes of their turn. It only compares one route with another."""
        return 0 if self.can_walk(table, who, route, and_attack=True) else 1

    def sees(self, table: T, here: Point, there: Point) -> bool:
        return table.space.line_of_fire(here, there)

    def in_cover(self, table: T, who: Id, foe_at: Point) -> bool:
        return movement.cover_against(table, who, foe_at) is not None

    def first(self, table: T, who: Id) -> Iterable[Plan]:
        """What comes before fighting, such as standing up."""
        return ()

    def before(self, table: T, attack: Plan) -> Iterable[Plan]:
        """What makes that attack better, such as aiming."""
        return ()

    def rearm(self, table: T, who: Id) -> Iterable[Plan]:
        """Reloading, clearing a jam, and picking a weapon up."""
        return ()

    def idle(self, table: T, who: Id) -> Iterable[Plan]:
        """What they do with nobody to attack and nowhere to go."""
        return ()
