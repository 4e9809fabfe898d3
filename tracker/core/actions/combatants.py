"""Adding, copying, editing and removing combatants."""

from collections.abc import Callable, Container, Iterable, Mapping
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, JsonValue

from tracker.core.combat import gas, movement, vehicles
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action, RowEdit
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Rare, Values, Who
from tracker.core.engine.library import sheet_from, templates
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.state.combatant import OPPONENTS, Combatant, RollKind
from tracker.core.state.library import Template
from tracker.core.state.model import Id, Name
from tracker.core.text.names import next_name, stem
from tracker.core.text.references import ref
from tracker.core.text.wording import count, listed

HowMany = Annotated[int, Field(title="How many", ge=1, le=300)]
_MOST_NAMED = 30
_NOT_COPIED = {
    "id",
    "at",
    "aboard",
    "cover",
    "conditions",
    "owed",
    "last_attack",
    "ranges",
    "out",
    "stance",
    "guarding",
}


def enlist_all(
    table: AnyTable, sheets: Iterable[Mapping[str, Any]], numbered: Container[str] = ()
) -> list[Id]:
    """Add sheets under new ids, and names that nobody here has had."""
    present = {c.name.casefold() for c in table.everyone()}
    kin: dict[str, list[str]] = {}
    for name in (*present, *table.encounter.departed.values()):
        kin.setdefault(stem(name).casefold(), []).append(name)
    added: dict[Id, Combatant] = {}
    for sheet in sheets:
        name = str(sheet.get("name", "")).strip()
        family = kin.setdefault(stem(name).casefold(), [])
        if name in numbered or name.casefold() in present:
            wanted = name
            name = next_name(name, [*family, *{name.casefold()} & present], numbered=name in numbered)
            while name.casefold() in present:
                name = next_name(name, [name])
            if name != wanted:
                # The new number is the highest, so a long roster need not look at the others again.
                family.clear()
        family.append(name)
        present.add(name.casefold())
        key = table.new_id("c")
        added[key] = table.rules.schema.combatant.validate_python({**sheet, "id": key, "name": name})
    taken = movement.taken_squares(table)
    for key, combatant in added.items():
        # A square holds one; any others wait beside the map.
        if table.board.grid and not (combatant.out or table.rules.sheets.out(combatant)):
            added[key] = combatant.but(at=None) if combatant.at in taken else combatant
            taken.add(combatant.at)
    table.set(combatants={**table.encounter.combatants, **added})
    for combatant in added.values():
        if combatant.at:
            movement.put_down(table, combatant.id, movement.free_spot(table, combatant.id, combatant.at))
    return list(added)


def enlist(table: AnyTable, sheet: Mapping[str, Any], *, numbered: bool = False) -> Id:
    name = str(sheet.get("name", "")).strip()
    return enlist_all(table, [sheet], [name] if numbered else [])[0]


def blank_copy(table: AnyTable, combatant: Combatant) -> dict[str, Any]:
    """The sheet unhurt and fully loaded, without what ties it to this fight."""
    rules = table.rules.sheets
    for how in ("heal", "repair", "resupply"):
        combatant = rules.recovered(combatant, how)
    sheet: dict[str, Any] = rules.between_fights(combatant).model_dump(mode="json", exclude=_NOT_COPIED)
    return sheet


def sheet_templates(table: AnyTable) -> list[Template]:
    return [template for template in templates(table) if template.kind in table.rules.schema.kinds]


def _known_names(table: AnyTable, values: Values) -> list[Option]:
    """Those of the chosen kind first."""
    here = [(stem(c.name), table.rules.schema.kind_of(c)) for c in table.everyone() if not c.player]
    known = [*here, *((t.name, t.kind) for t in sheet_templates(table))]
    known.sort(key=lambda pair: pair[1] != values.get("kind"))
    return [Option(name, name) for name in dict.fromkeys(name for name, _ in known)]


def _kinds(table: AnyTable, values: Values) -> list[Option]:
    return [Option(kind, kind.capitalize()) for kind in table.rules.schema.kinds]


def sides(table: AnyTable, values: Values) -> list[Option]:
    names = dict.fromkeys(c.side for c in table.everyone()) or dict.fromkeys(("Crew", OPPONENTS))
    return [Option(side, side) for side in names]


def usual_side(table: AnyTable, player: bool) -> str:
    everyone = table.everyone()
    players = {c.side for c in everyone if c.player}
    fitting = (c.side for c in everyone if (c.side in players) == player)
    return next(fitting, "Crew" if player else OPPONENTS)


class _Source(NamedTuple):
    """Where a newcomer's sheet comes from."""

    kind: str
    words: str
    sheet: Callable[[], dict[str, Any]]


def _source(table: AnyTable, name: str, kind: str | None) -> _Source:
    """Someone of that name in the fight, else in the library, else a blank. A stated kind must match."""
    for combatant in table.everyone():
        its_kind, base = table.rules.schema.kind_of(combatant), stem(combatant.name)
        if base.casefold() == name.casefold() and not combatant.player and kind in (None, its_kind):
            words = f"A fresh copy of {combatant.name}, who is in this fight."
            return _Source(its_kind, words, partial(_another, table, combatant))
    for template in sheet_templates(table):
        if template.name.casefold() == name.casefold() and kind in (None, template.kind):
            words = f"The library's {template.name}, a {template.kind}."
            return _Source(template.kind, words, partial(sheet_from, table, template))
    kind = kind or table.rules.schema.kinds[0]
    return _Source(kind, f"A blank {kind}.", lambda: sheet_from(table, Template(kind=kind, name=name)))


def _another(table: AnyTable, combatant: Combatant) -> dict[str, Any]:
    return blank_copy(table, combatant) | {"name": stem(combatant.name), "group": "", "arrives": None}


class Add(Action):
    verb = "add"
    words = ("count", "name")
    title = "Add combatants"
    undo_label = "adding {name}"
    help = "A name is enough. One from the library, or already in the fight, brings its sheet."
    shown = "fight"
    edit = True
    name: Annotated[Name, Pick(_known_names, free=True), Field(title="Name")]
    count: HowMany = 1
    side: Annotated[Name | None, Pick(sides, free=True), Field(title="Side")] = None
    player: Annotated[bool, Field(title="A player's character")] = False
    kind: Annotated[str | None, Pick(_kinds), Field(title="Kind")] = None
    together: Annotated[bool, Rare(), Field(title="One initiative for all")] = False
    hidden: Annotated[bool, Rare(), Field(title="Hidden")] = False
    arrives: Annotated[int | None, Rare(), Field(title="Arrives in round", ge=1, le=999)] = None

    @classmethod
    def asks(cls, table: AnyTable, values: Values) -> list[str]:
        unused = {"kind": not table.rules.schema.kinds[1:], "together": not table.rules.turns.has_initiative}
        return [name for name in super().asks(table, values) if not unused.get(name)]

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        source = _source(table, values.get("name") or "", values.get("kind"))
        return {"side": usual_side(table, bool(values.get("player"))), "kind": source.kind}

    def preview(self, table: AnyTable) -> Preview:
        return Preview(summary=_source(table, self.name, self.kind).words)

    def run(self, table: AnyTable) -> None:
        if self.kind and self.kind not in table.rules.schema.kinds:
            raise Refusal(
                f"These rules have no “{self.kind}”. Add a {listed(table.rules.schema.kinds, 'or')}."
            )
        sheet = _source(table, self.name, self.kind).sheet()
        later = self.arrives if self.arrives and self.arrives > max(1, table.clock.round) else None
        side = self.side or sheet.get("side") or usual_side(table, self.player)
        sheet |= {"side": side, "player": self.player, "hidden": self.hidden, "arrives": later}
        if self.together:
            sheet["group"] = next_name(f"{stem(self.name)} group", (c.group for c in table.everyone()))
        kin = any(stem(c.name).casefold() == self.name.casefold() for c in table.everyone())
        added = [enlist(table, sheet, numbered=self.count > 1 or kin) for _ in range(self.count)]
        table.begin(f"Added {listed(map(ref, added))}", public=False)


class Enlist(Action):
    """Whole sheets, from a roster or the library."""

    verb = "enlist"
    title = "Add sheets"
    shown = "elsewhere"
    edit = True
    sheets: tuple[dict[str, JsonValue], ...]
    numbered: tuple[str, ...] = ()
    """Names that are numbered from the first one on: Ganger 1, not Ganger."""

    def label(self, table: AnyTable) -> str:
        alone = self.sheets[0].get("name") if len(self.sheets) == 1 else None
        return f"adding {alone or count(len(self.sheets), 'combatant')}"

    def run(self, table: AnyTable) -> None:
        added = enlist_all(table, self.sheets, self.numbered)
        names = count(len(added), "combatant") if len(added) > _MOST_NAMED else listed(map(ref, added))
        table.begin(f"Added {names}", public=False)


class Duplicate(RowEdit):
    verb = "duplicate"
    aliases = ("copy",)
    words = ("count",)
    title = "Duplicate"
    undo_label = "duplicating {who}"
    help = "Add more like this one, unhurt and fully loaded."
    group = "Sheet"
    count: HowMany = 1

    def run(self, table: AnyTable) -> None:
        original = table.get(self.who)
        sheet = blank_copy(table, original) | {"at": None if table.board.grid else original.at}
        added = [enlist(table, sheet, numbered=True) for _ in range(self.count)]
        table.begin(f"Added {listed(map(ref, added))}", public=False)


class Edit(Action):
    """Any value on a sheet, set by the GM's hand."""

    verb = "edit"
    title = "Edit"
    undo_label = "editing {who}"
    shown = "elsewhere"
    edit = True
    who: Who
    changes: dict[str, JsonValue]

    def run(self, table: AnyTable) -> None:
        if {"id", "kind"} & self.changes.keys():
            raise Refusal("What kind of combatant this is cannot be changed.")
        before = table.get(self.who)
        joins_party = self.changes.get("player") and not before.player and before.side == OPPONENTS
        side = {"side": usual_side(table, player=True)} if joins_party else {}
        name = table.put(table.rules.sheets.edited(table, before, before.but(**side | self.changes))).name
        if any(c.name.casefold() == name.casefold() and c.id != self.who for c in table.everyone()):
            raise Refusal(f"There is already someone called {name}.")


class Rename(RowEdit):
    verb = "rename"
    words = ("name",)
    title = "Rename"
    group = "Sheet"
    name: Annotated[Name, Field(title="Name")]

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        return {"name": table.get(values["who"]).name}

    def label(self, table: AnyTable) -> str:
        return f"renaming {table.get(self.who).name}"

    def run(self, table: AnyTable) -> None:
        Edit(who=self.who, changes={"name": self.name}).run(table)


class Remove(RowEdit):
    verb = "remove"
    title = "Remove"
    undo_label = "removing {who}"
    help = "Take them out of the encounter altogether."
    group = "Sheet"

    def run(self, table: AnyTable) -> None:
        gone = table.get(self.who)
        table.begin(f"Removed {gone.ref}", public=False)
        table.rules.sheets.forget(table, self.who)
        vehicles.leave_the_wheel(table, self.who)
        movement.leave_cover(table, self.who)
        for other in table.everyone():
            if other.aboard == self.who:
                movement.put_down(table, other.id, gone.at and movement.free_spot(table, other.id, gone.at))
            if other.guarding == self.who:
                table.update(other.id, stance="attack", guarding=None)
            if self.who in other.ranges:
                table.update(other.id, ranges={k: v for k, v in other.ranges.items() if k != self.who})

        def without(ids: tuple[Id, ...]) -> list[Id]:
            return [who for who in ids if who != self.who]

        fires = {key: fire.but(inside=without(fire.inside)) for key, fire in table.board.fires.items()}
        table.update_board(fires=fires)
        for cloud in table.board.clouds.values():
            gas.put_cloud(table, cloud.but(inside=without(cloud.inside), dosed=without(cloud.dosed)))
        table.set(
            combatants={c.id: c for c in table.everyone() if c.id != self.who},
            departed={**table.encounter.departed, self.who: gone.name},
        )


class WhoseDice(RowEdit):
    verb = "dice"
    words = ("owner", "kinds")
    title = "Whose dice"
    undo_label = "changing {who}'s dice"
    help = "Real dice are asked for; the app's are rolled at once."
    group = "Sheet"
    owner: Annotated[Literal["real", "app"], Field(title="Dice")] = "real"
    kinds: Annotated[
        tuple[RollKind, ...], Field(title="Only for", description="Tick none for every roll.")
    ] = ()

    def run(self, table: AnyTable) -> None:
        if self.kinds:
            owners = table.get(self.who).dice_by_kind | dict.fromkeys(self.kinds, self.owner)
            table.update(self.who, dice_by_kind=owners)
        else:
            table.update(self.who, dice=self.owner, dice_by_kind={})


class LeaveToPlayer(RowEdit):
    verb = "kept by player"
    title = "Leave to the player"
    undo_label = "leaving {who} to the player"
    help = "For a sheet that the player keeps, hits are only announced, and ammunition is not counted."
    group = "Sheet"

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return not table.get(values["who"]).left_to_player

    def run(self, table: AnyTable) -> None:
        table.update(self.who, left_to_player=True)


class TakeFromPlayer(RowEdit):
    verb = "kept by app"
    title = "Take back from the player"
    undo_label = "taking {who} back from the player"
    help = "The app records their wounds and counts their ammunition again."
    group = "Sheet"

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return bool(table.get(values["who"]).left_to_player)

    def run(self, table: AnyTable) -> None:
        table.update(self.who, left_to_player=False)


ACTIONS = (Add, Enlist, Edit, Rename, Duplicate, WhoseDice, LeaveToPlayer, TakeFromPlayer, Remove)
