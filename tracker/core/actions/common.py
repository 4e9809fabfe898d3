"""Base classes for actions that several rule sets have. A subclass adds its game's fields and costs."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from pydantic import Field

from tracker.core.combat import conditions, gas
from tracker.core.engine.action import Action, Rolling, RowEdit, Shown
from tracker.core.engine.fields import Pick, Target, Values, Who, targets
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.state.board import Cloud, Count
from tracker.core.state.model import Id, Name
from tracker.core.text.references import ref

PRONE = "Prone"

OptionalTarget = Annotated[Id | None, Pick(targets, combatants=True), Field(title="Target")]
"""The `target` of an attack that may be aimed at a spot instead."""


def without(names: Iterable[str], **unused: object) -> list[str]:
    """For `asks`: the names of the fields, less those whose keyword is true."""
    return [name for name in names if not unused.get(name)]


class BaseTakeHit(Action):
    """Damage from any source, entered by the GM."""

    verb = "takes"
    aliases = ("take",)
    title = "Take a hit"
    undo_label = "the hit on {who}"
    shown: ClassVar[Shown] = "row"
    group = "Wounds"
    key = "H"
    how_to_heal: ClassVar[str] = "To heal, click the wound track."
    who: Who

    def refuse_negative(self, damage: str) -> None:
        if damage.startswith("-"):
            raise Refusal(f"Damage cannot be negative. {self.how_to_heal}")

    def begin_entry(self, table: AnyTable, where: str = "") -> None:
        """`where` ends the headline, as in "to the head"."""
        table.begin(f"{table.get(self.who).ref} takes a hit {where}".rstrip())


class BaseGoProne(Action):
    verb = "prone"
    aliases: ClassVar[tuple[str, ...]] = ("go prone", "goes prone")
    title = "Go prone"
    undo_label = "{who} going prone"
    who: Who

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return not table.get(values["who"]).has(PRONE)

    def pay(self, table: AnyTable) -> None:
        raise NotImplementedError

    def run(self, table: AnyTable) -> None:
        if table.get(self.who).has(PRONE):
            raise Refusal(f"{ref(self.who)} is already prone.")
        self.pay(table)
        conditions.apply(table, self.who, PRONE)
        table.begin(f"{ref(self.who)} goes prone")


class BaseStandUp(Action):
    verb = "stand"
    aliases: ClassVar[tuple[str, ...]] = ("stands", "stand up", "stands up")
    title = "Stand up"
    undo_label = "{who} standing up"
    help = "One action."
    if_not_prone: ClassVar[str] = "is not prone"
    """Completes the refusal "Ines ..."."""
    who: Who

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return bool(table.get(values["who"]).has(PRONE))

    def pay(self, table: AnyTable) -> None:
        raise NotImplementedError

    def run(self, table: AnyTable) -> None:
        if not table.get(self.who).has(PRONE):
            raise Refusal(f"{ref(self.who)} {self.if_not_prone}.")
        self.pay(table)
        conditions.remove(table, self.who, PRONE)
        table.begin(f"{ref(self.who)} stands up")


class BaseGasSave(Action):
    """The save against gas that a player left owed."""

    verb = "resist"
    title = "Gas save"
    shown = "elsewhere"
    doing: ClassVar[str] = "breathes"
    who: Who
    payload: Name
    strength: Count = 0

    def run(self, table: AnyTable) -> None:
        gas.announce_contact(table, f"{ref(self.who)} {self.doing}", self.payload)
        cloud = Cloud(id="", payload=self.payload, strength=self.strength, radius=1)
        table.rules.hazards.breathe(table, [self.who], cloud)


class BaseHeal(RowEdit):
    verb = "heals"
    aliases = ("heal",)
    title = "Heal"
    group = "Wounds"


class BaseAttack(Rolling):
    """An attack on one other combatant."""

    shown: ClassVar[Shown] = "bar"
    words: ClassVar[tuple[str, ...]] = ("target",)
    group = "Attacks"
    attack = True
    target: Target

    @staticmethod
    def off_map(table: AnyTable, values: Values) -> bool:
        """Whether the form must ask for the range, because either of the two has no token."""
        pair = (values["who"], values.get("target", ""))
        return any(table.has(who) and table.position(who) is None for who in pair)

    def refuse_own_target(self) -> None:
        if self.target == self.who:
            raise Refusal("An attack needs someone else as its target.")
