"""What every combatant has. A rule set's sheets extend it."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.core.state.condition import Condition
from tracker.core.state.gear import MOST_MONEY, Item
from tracker.core.state.model import Call, Id, Model, Name, Point
from tracker.core.text.references import ref

RollKind = Literal["initiative", "attack", "defence", "damage", "save", "check"]
DiceOwner = Literal["real", "app"]
Stance = Literal["attack", "hold", "guard", "flee"]
OPPONENTS = "Opponents"
"""The side of anyone who has not been given one."""
WAYS_OUT = ("Fled", "Surrendered", "Unconscious", "Dead")


class Owed(Model):
    """A roll that a player has yet to make."""

    label: str
    call: Call


class Combatant(Model):
    id: Id
    name: Name
    side: Name = OPPONENTS
    player: bool = False
    dice: DiceOwner | None = None
    """None means real dice for a player's character, and the app's for the rest."""
    dice_by_kind: dict[RollKind, DiceOwner] = {}
    left_to_player: bool = False
    """The player keeps this sheet: hits are announced instead of recorded, and ammunition is not counted."""
    group: str = ""
    hidden: bool = False
    out: str = ""
    """Why they are out of the fight, where the rules cannot tell from the sheet: Fled, Surrendered."""
    out_announced: bool = False
    """The players are told that reason, although it is none of `WAYS_OUT`."""
    arrives: Annotated[int, Field(ge=1)] | None = None
    """The round in which a reinforcement joins."""
    at: Point | None = None
    aboard: Id | None = None
    cover: Id | None = None
    conditions: tuple[Condition, ...] = ()
    owed: tuple[Owed, ...] = ()
    last_attack: Call | None = None
    stance: Stance = "attack"
    """What they are out to do when the app plays them."""
    guarding: Id | None = None
    ranges: dict[Id, Annotated[float, Field(ge=0)]] = {}
    """Distances that the GM gave, for when the map cannot say."""
    kit: tuple[Item, ...] = ()
    money: Annotated[int, Field(ge=0, le=MOST_MONEY)] = 0
    mending: Annotated[float, Field(ge=0, le=1)] = 0
    """How much of the next wound time has healed."""
    notes: str = ""
    picture: str = ""

    @property
    def ref(self) -> str:
        """Stands for this combatant's name in any text that a rule writes."""
        return ref(self.id)

    @property
    def out_is_secret(self) -> bool:
        return bool(self.out) and not (self.out_announced or self.out in WAYS_OUT)

    def condition(self, name: str) -> Condition | None:
        for condition in self.conditions:
            if condition.name.casefold() == name.casefold():
                return condition
        return None

    def has(self, name: str) -> bool:
        return self.condition(name) is not None

    def real_dice(self, kind: RollKind | None = None) -> bool:
        owner = (self.dice_by_kind.get(kind) if kind else None) or self.dice
        return self.player if owner is None else owner == "real"
