"""Items, and the slots that they take."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, get_args

from pydantic import Field

from tracker.core.engine.fields import Unit
from tracker.core.state.model import Id, Model, Name

Weight = Literal["light", "medium", "heavy"]
Use = Literal[
    "ranged weapon", "melee weapon", "armour", "jump armour", "medic's kit", "technician's kit", "other"
]
WEIGHTS: tuple[Weight, ...] = get_args(Weight)
MOST = 20
Figure = Annotated[int, Field(ge=0, le=MOST)]


class Item(Model):
    name: Annotated[Name, Field(title="Name")]
    use: Annotated[Use, Field(title="Kind")] = "other"
    weight: Annotated[
        Weight, Field(title="Weight", description="The slot that it needs. Heavy weapons damage obstacles.")
    ] = "light"
    range: Annotated[
        int | None,
        Unit("squares"),
        Field(title="Range", description="Of a shot or a jump. Blank for the usual one.", ge=1, le=99),
    ] = None
    wounds: Annotated[int, Field(title="Wounds a hit", ge=1, le=4)] = 1
    pierce: Annotated[Figure, Field(title="Pierces", description="Comes off the target's armour.")] = 0
    against_blows: Annotated[Figure, Field(title="Against blows", description="Adds to Strength.")] = 0
    against_shots: Annotated[Figure, Field(title="Against shots", description="Adds to Dexterity.")] = 0
    left_by: Id | None = None
    """Who dropped it while hidden. The players do not see it until they see them."""

    @property
    def is_weapon(self) -> bool:
        return self.use in ("ranged weapon", "melee weapon")


def stowed(items: Iterable[Item], slots: Mapping[Weight, int]) -> list[tuple[Weight | None, Item | None]]:
    """Each slot with what is in it, and then whatever has no slot. A lighter item fits a heavier slot."""
    waiting = sorted(items, key=lambda item: -WEIGHTS.index(item.weight))
    packed: list[tuple[Weight | None, Item | None]] = []
    for rank, weight in enumerate(WEIGHTS):
        for _ in range(slots[weight]):
            item = next((item for item in waiting if WEIGHTS.index(item.weight) <= rank), None)
            if item:
                waiting.remove(item)
            packed.append((weight, item))
    return [*packed, *((None, item) for item in waiting)]
