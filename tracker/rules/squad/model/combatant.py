"""A character, and the order that they have been given."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Id, Model
from tracker.rules.squad.model.gear import MOST, Item, Use, Weight, stowed

BADLY, MORTALLY, DEAD = 2, 3, 4
LEVELS = ("Healthy", "Lightly wounded", "Badly wounded", "Mortally wounded", "Dead")
MOST_SLOTS = 4
Kind = Literal["move", "jump", "strike", "shoot", "heal", "terminal", "pick up", "exchange", "wait"]
Stat = Annotated[int, Field(ge=1, le=MOST)]
Slots = Annotated[int, Field(ge=0, le=MOST_SLOTS)]


class Order(Model):
    kind: Kind
    square: Id = ""
    item: str = ""
    """The weapon used, or the item taken or given."""
    body: Id | None = None
    """Whom the item is taken from, unless it lies on the floor."""
    leave: str = ""
    """What is dropped to make room."""
    off: tuple[str, ...] = ()
    extra: tuple[tuple[str, int], ...] = ()
    allowed: tuple[str, ...] = ()
    """The rules that the GM let it go past."""

    @property
    def in_brief(self) -> str:
        name = "Use terminal" if self.kind == "terminal" else self.kind.capitalize()
        return f"{name} {self.item if self.kind == 'pick up' else self.square}".strip()


class Person(Combatant):
    strength: Annotated[Stat, Field(title="Strength")] = 3
    dexterity: Annotated[Stat, Field(title="Dexterity")] = 3
    intelligence: Annotated[Stat, Field(title="Intelligence")] = 3
    wounds: Annotated[int, Field(title="Wounds", description="4 is dead.", ge=0, le=DEAD)] = 0
    sealed: Annotated[bool, Field(title="Sealed suit or mask", description="Gas does nothing.")] = False
    light_slots: Annotated[Slots, Field(title="Light")] = 1
    medium_slots: Annotated[Slots, Field(title="Medium")] = 1
    heavy_slots: Annotated[Slots, Field(title="Heavy")] = 1
    items: tuple[Item, ...] = ()
    order: Order | None = None

    @property
    def slots(self) -> dict[Weight, int]:
        return {"light": self.light_slots, "medium": self.medium_slots, "heavy": self.heavy_slots}

    @property
    def level(self) -> str:
        return LEVELS[self.wounds]

    def item(self, name: str) -> Item | None:
        return next((item for item in self.items if item.name == name), None)

    def carried(self, use: Use, preferred: str | None = None) -> Item | None:
        fitting = (item for item in self.items if item.use == use)
        return min(fitting, key=lambda item: item.name != preferred, default=None)

    def without(self, name: str) -> tuple[Item, ...]:
        """Their items, less one of that name."""
        index = next((i for i, item in enumerate(self.items) if item.name == name), len(self.items))
        return self.items[:index] + self.items[index + 1 :]

    def has_room_for(self, items: Iterable[Item]) -> bool:
        return all(slot for slot, _ in stowed(items, self.slots))
