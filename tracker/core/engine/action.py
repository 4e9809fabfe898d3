"""An action: a small model of who, at whom and how, and a method that reads like the rule."""

from collections.abc import Iterable
from typing import Any, ClassVar, Literal

from tracker.core.engine.display import Outcome, Preview
from tracker.core.engine.fields import Values, Who, fields_of
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.state.log import Term
from tracker.core.state.model import Call, Id, Model
from tracker.core.text.references import ref

Shown = Literal["bar", "more", "row", "tool", "fight", "map", "elsewhere"]
"""A button on the action bar; under its More; in an order row's menu; a map tool; in the Fight menu; in the
Map menu; or reached through a widget of its own."""


class Action(Model):
    """Buttons, menus, forms, shortcuts and typed commands all come from these class attributes."""

    verb: ClassVar[str]
    """Unique within a rule set, lower case, and what is typed: `Mara <verb> ...`."""
    aliases: ClassVar[tuple[str, ...]] = ()
    """Other words to type for the verb. Like it, each may be several words."""
    words: ClassVar[tuple[str, ...]] = ()
    """The fields that are typed in order after the verb; any field can be typed as name=value."""
    title: ClassVar[str]
    undo_label: ClassVar[str] = ""
    """Completes "Undo ...", with any field in braces: "removing {who}". Without it, the title is used."""
    help: ClassVar[str] = ""
    shown: ClassVar[Shown] = "more"
    group: ClassVar[str] = "Other"
    """Its section of a menu, such as "Close combat"."""
    key: ClassVar[str] = ""
    """Its shortcut, unless the GM chooses another."""
    attack: ClassVar[bool] = False
    """An attack returns its Outcome, gets odds, and is remembered for repeating."""
    hit_means: ClassVar[str] = "hit"
    """What the odds call an Outcome's `hit`, such as "on target" for a grenade."""
    edit: ClassVar[bool] = False
    """A change that the GM may make while a dice prompt waits."""
    secret: ClassVar[bool] = False
    """True keeps it out of the command bar's history, where the next person at the keyboard would see it."""

    previewed: ClassVar[bool] = False
    """Its form opens even with no field to fill in, so that the GM can change its modifiers."""
    takes_the_floor: ClassVar[bool] = False
    """True makes a chip's owner the actor, once the chip has run this action."""
    switches_weapon: ClassVar[bool] = False
    """True if it only changes weapons, so that undoing it also resets the action bar's weapon."""

    def run(self, table: AnyTable) -> Outcome | None:
        raise NotImplementedError

    def trial(self, table: AnyTable) -> Outcome | None:
        """One run for the odds. Override where `run` only gives an order that is resolved later."""
        return self.run(table)

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        """Whether menus list it just now. `values` has `who` if the action does, and the weapon in hand.

        It can still be typed, so `run` must warn or refuse for itself.
        """
        return True

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        """What the form shows in fields that the GM has not touched. `run` must not rely on it."""
        return {}

    @classmethod
    def asks(cls, table: AnyTable, values: Values) -> list[str]:
        """The fields that the form shows just now. With none, the action runs at a click."""
        return [name for name, spec in fields_of(cls).items() if spec.title and name != "who"]

    @classmethod
    def titles(cls, table: AnyTable) -> dict[str, str]:
        """For fields whose label depends on the rule set or its settings."""
        return {}

    def preview(self, table: AnyTable) -> Preview:
        """Only reads the table."""
        return Preview()

    def label(self, table: AnyTable) -> str:
        """Completes "Undo ...". Override it where `undo_label` is not enough."""
        who = getattr(self, "who", None)
        if self.undo_label:
            return self.undo_label.format_map(vars(self) | {"who": ref(who or "")})
        initialism = self.title[:2].isupper()
        title = self.title if initialism else self.title[:1].lower() + self.title[1:]
        return f"{ref(who)}'s {title}" if who else title

    def is_secret(self, table: AnyTable) -> bool:
        return self.secret

    def call(self) -> Call:
        return Call(verb=self.verb, values=self.model_dump(mode="json", exclude_defaults=True))


class Catalogue(dict[str, type[Action]]):
    """A rule set's actions by verb, in the order of the menus."""

    def __missing__(self, verb: str) -> type[Action]:
        raise Refusal(f"These rules have no action “{verb}”.")

    def build(self, call: Call) -> Action:
        return self[call.verb].model_validate(call.values)


class OnMap(Action):
    """An action that is only offered while there is a map."""

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return table.board.mapped


class RowEdit(Action):
    """The GM's change to one combatant, from their row's menu. It may be made while a prompt waits."""

    shown = "row"
    edit = True
    who: Who


class Rolling(Action):
    """Someone's action whose modifiers the GM can switch off or add to."""

    who: Who
    off: tuple[str, ...] = ()
    """The keys of the terms that are switched off."""
    extra: tuple[tuple[str, int], ...] = ()

    def adjusted(self, terms: Iterable[Term]) -> tuple[Term, ...]:
        kept = (term for term in terms if term.key not in self.off)
        return (*kept, *(Term(*term) for term in self.extra))


def warn_out_of_turn(table: AnyTable, who: Id) -> None:
    if reason := table.out(who):
        table.warn(f"{ref(who)} is out of the fight ({reason}).")
    elif table.clock.started and not table.acting(who):
        table.warn(f"It is not {ref(who)}'s turn.")
