"""A seat's turn: the actions on offer, and the one that the player is putting together."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tracker.control.phones.prompts import new_ticket
from tracker.control.phones.redaction import told
from tracker.control.play.draft import Draft
from tracker.control.play.session import PlaySession
from tracker.control.views.players_map import Visible
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.fields import FieldSpec, fields_of
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.state.model import Id, Point

WHO, WEAPON, VERB = "who", "weapon", "verb"
_FOR_THE_GM = {
    *("band", "range", "facing", "exposed", "guard", "dodge", "inside", "bystanders", "span", "meeting"),
    *("difficulty", "dc", "dv", "modifier", "chance", "cost", "free", "price", "labour", "face", "lane"),
}
"""Fields that are the GM's ruling, or that the app measures."""
_ON_A_PHONE = ("pick", "picks", "spot", "whole", "flag")


@dataclass(frozen=True)
class Button:
    value: str
    label: str
    on: bool = False
    note: str = ""


@dataclass(frozen=True)
class FormField:
    name: str
    title: str
    kind: str
    keys: tuple[Button, ...] = ()
    value: str = ""


@dataclass(frozen=True)
class FormView:
    ticket: str
    fields: tuple[FormField, ...]
    more: tuple[Button, ...]
    """The rarer actions."""
    spot: Point | None
    words: str
    """The action as it stands; empty until it is whole."""
    asks_the_gm: bool


@dataclass
class Selection:
    """What a player has tapped so far."""

    turn: object = None
    ticket: str = field(default_factory=new_ticket)
    """A nonce that changes with the turn and with each action sent, so that a repeated tap does nothing."""
    who: Id = ""
    verb: str = ""
    weapon: str | None = None
    given: dict[str, Any] = field(default_factory=dict)
    warning: str = ""
    """A rule's warning about a secret order, which the GM must not see. Sending it again confirms it."""

    def start_again(self) -> None:
        self.ticket, self.verb, self.given, self.warning = new_ticket(), "", {}, ""


def _is_theirs(spec: FieldSpec) -> bool:
    return spec.kind in _ON_A_PHONE and not spec.rare and spec.name not in (*_FOR_THE_GM, WHO, WEAPON)


def is_usual(kind: type[Action]) -> bool:
    return kind.shown == "bar" or kind.verb == "move"


class TurnForm:
    """The form for a player's selection. `commanded` are those whom the seat may act for just now."""

    def __init__(
        self, session: PlaySession, visible: Visible, commanded: Sequence[Id], plan: Selection
    ) -> None:
        self._session, self._table, self._visible = session, session.table, visible
        self._commanded, self.plan = commanded, plan
        if plan.who not in commanded:
            plan.who, plan.weapon = commanded[0], None
        self._weapons = list(self._table.rules.presenter.weapons(self._table, plan.who))
        if plan.weapon not in dict(self._weapons):
            plan.weapon = session.weapons.current(plan.who)
        self._offered = {} if session.rules.turns.cannot_act(self._table, plan.who) else self._on_offer()
        self.kind = self._offered.get(plan.verb)

    def _context(self, kind: type[Action]) -> dict[str, Any]:
        return {WHO: self.plan.who} | ({WEAPON: self.plan.weapon} if WEAPON in kind.model_fields else {})

    def _on_offer(self) -> dict[str, type[Action]]:
        offered = {}
        for kind in self._table.rules.actions.values():
            if kind.shown not in ("bar", "more") or kind.edit or WHO not in kind.model_fields:
                continue
            values = {WHO: self.plan.who, WEAPON: self.plan.weapon}
            needed = [spec for spec in fields_of(kind).values() if spec.required and spec.name != WHO]
            fillable = (_is_theirs(s) and (s.kind != "pick" or self._options(s, values)) for s in needed)
            if kind.offered(self._table, values) and all(fillable):
                offered[kind.verb] = kind
        return offered

    def _options(self, spec: FieldSpec, values: dict[str, Any]) -> list[Option]:
        options = spec.options(self._table, values)
        return [each for each in options if each.value in self._visible or not self._table.has(each.value)]

    @property
    def draft(self) -> Draft:
        if self.kind is None:
            raise Refusal("Pick what to do first.")
        return Draft(self.kind, self._context(self.kind) | self.plan.given)

    def _specs(self) -> list[FieldSpec]:
        if self.kind is None:
            return []
        specs, values = fields_of(self.kind), self.draft.given
        asked = (specs[name] for name in self.kind.asks(self._table, values))
        theirs = [
            spec for spec in asked if _is_theirs(spec) and (spec.kind != "spot" or self._table.board.mapped)
        ]
        return [spec for spec in theirs if spec.kind not in ("pick", "picks") or self._options(spec, values)]

    def pick(self, name: str, value: str) -> None:
        """Set a field to a tapped value. A value that the form does not offer is refused."""
        plan, shown = self.plan, {each.name: each for each in self._fields()}
        keys = [key.value for key in shown[name].keys] if name in shown else []
        plan.warning = ""
        if name == VERB and value in self._offered:
            plan.verb, plan.given = value, {}
        elif name == WHO and value in keys:
            plan.who, plan.weapon, plan.verb, plan.given = value, None, "", {}
        elif name == WEAPON and value in keys:
            plan.weapon, plan.given = value, {}
        elif name in shown and shown[name].kind == "whole" and value.isascii() and value.isdigit():
            plan.given[name] = int(value[:6])
        elif value not in keys:
            raise Refusal("That is no longer on offer.")
        elif shown[name].kind == "picks":
            plan.given[name] = tuple(sorted({*plan.given.get(name, ())} ^ {value}))
        elif shown[name].kind == "flag":
            plan.given[name] = not plan.given.get(name)
        else:
            plan.given[name] = value

    def point(self, spot: Point) -> None:
        """Fills the first spot that is empty, or else the last."""
        names = [spec.name for spec in self._specs() if spec.kind == "spot"]
        if not names:
            raise Refusal("This action needs no spot.")
        here, self.plan.warning = self._table.position(self.plan.who), ""
        name = next((name for name in names if name not in self.plan.given), names[-1])
        self.plan.given[name] = self._table.space.snap(
            geometry.lifted(spot, geometry.height(here) if here else 0)
        )

    def _keys(self, options: Sequence[Option], chosen: Sequence[object]) -> tuple[Button, ...]:
        return tuple(
            Button(value, self._told(label), value in chosen, self._note(value)) for value, label in options
        )

    def _told(self, text: str) -> str:
        return told(self._table, self._visible, text)

    def _note(self, who: str) -> str:
        """How far away someone is, or for one's own side in a secret game what they will do."""
        table = self._table
        if who in self._commanded:
            return table.rules.secrets.chosen(table, who)
        if who not in self._visible:
            return ""
        if table.out(who):
            return "out of the fight"
        if (at := table.position(who)) and not table.rules.map.ranges_are_measured:
            return table.space.describe(at)
        distance = table.measured(self.plan.who, who)
        return "" if distance is None else table.rules.map.length(distance)

    def _field(self, spec: FieldSpec) -> FormField:
        value = self.plan.given.get(spec.name)
        if spec.kind == "flag":
            return FormField(spec.name, "", "flag", (Button("yes", spec.title, bool(value)),))
        if spec.kind in ("pick", "picks"):
            chosen = value if isinstance(value, tuple) else (value,)
            return FormField(
                spec.name, spec.title, spec.kind, self._keys(self._options(spec, self.draft.given), chosen)
            )
        return FormField(
            spec.name, spec.title, spec.kind, value="" if value is None or spec.kind == "spot" else str(value)
        )

    def _verbs(self, *, usual: bool) -> tuple[Button, ...]:
        kinds = (k for k in self._offered.values() if (is_usual(k) or k is self.kind) == usual)
        return tuple(Button(kind.verb, kind.title, kind is self.kind) for kind in kinds)

    def _fields(self) -> list[FormField]:
        plan, fields = self.plan, []
        if len(self._commanded) > 1:
            side = [Option(who, self._table.get(who).name) for who in self._commanded]
            fields.append(FormField(WHO, "Who", "pick", self._keys(side, [plan.who])))
        if len(self._weapons) > 1 and self._offered:
            fields.append(FormField(WEAPON, "With", "pick", self._keys(self._weapons, [plan.weapon])))
        return [
            *fields,
            FormField(VERB, "Do", "pick", self._verbs(usual=True)),
            *map(self._field, self._specs()),
        ]

    def words(self) -> str:
        specs, given = self._specs(), self.plan.given
        aims = [spec for spec in specs if spec.kind == "spot" or (spec.pick and spec.pick.combatants)]
        unaimed = self.kind and self.kind.attack and aims and not any(spec.name in given for spec in aims)
        if self.kind is None or unaimed or any(spec.required and spec.name not in given for spec in specs):
            return ""
        parts = [
            self.kind.title,
            *(self._said(spec, given[spec.name]) for spec in specs if given.get(spec.name)),
        ]
        if self.plan.weapon and WEAPON in self.kind.model_fields:
            parts.append(self.plan.weapon)
        return self._told(" · ".join(parts))

    def _said(self, spec: FieldSpec, value: Any) -> str:
        if spec.kind == "spot":
            return "the spot marked" if self._table.concealed(value) else self._table.space.describe(value)
        if spec.kind in ("whole", "flag"):
            return spec.title if value is True else f"{spec.title} {value}"
        labels = dict(self._options(spec, self.draft.given))
        return ", ".join(
            labels.get(each, "someone") for each in (value if isinstance(value, tuple) else [value])
        )

    def asks_the_gm(self, trusted: bool) -> bool:
        return not (self._session.seals.in_use or (trusted and self.kind and is_usual(self.kind)))

    def view(self, trusted: bool) -> FormView:
        spots = [self.plan.given.get(spec.name) for spec in self._specs() if spec.kind == "spot"]
        return FormView(
            self.plan.ticket,
            tuple(self._fields()),
            self._verbs(usual=False),
            next(filter(None, reversed(spots)), None),
            self.words(),
            self.asks_the_gm(trusted),
        )
