"""Moving tokens, and getting behind cover."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.actions.map_tools import cover_options, new_cover
from tracker.core.combat import floors, movement, placement
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action, OnMap, RowEdit
from tracker.core.engine.display import Mark, Preview
from tracker.core.engine.fields import Pick, Rare, Unit, Values, Who
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.state.board import Count, CoverLevel, Height, Length
from tracker.core.state.model import Id, Name, Point
from tracker.core.text.references import ref


class Move(OnMap):
    verb = "move"
    aliases = ("moves",)
    words = ("to",)
    title = "Move"
    help = "Walk there, through any fire or gas on the way. Dragging the token does the same."
    group = "Movement"
    who: Who
    to: Annotated[Point, Field(title="To")]
    via: tuple[Point, ...] = ()

    def route(self, table: AnyTable) -> list[Point] | None:
        """None if walls leave no way."""
        here, route = table.position(self.who), []
        end = movement.free_spot(table, self.who, self.to, self.via[-1] if self.via else here)
        for stop in (*map(table.space.snap, self.via), end):
            leg = table.rules.map.route(table, self.who, here, stop) if here else [stop]
            if leg is None:
                return None
            route += leg
            here = stop
        return route

    def preview(self, table: AnyTable) -> Preview:
        here, route = table.position(self.who), self.route(table)
        if route is None:
            return Preview(summary="No way through")
        text = table.rules.map.describe_move(table, self.who, route)
        return Preview(summary=text, marks=(Mark("arrow", (here, *route), text),) if here else ())

    def run(self, table: AnyTable) -> None:
        if not table.board.mapped:
            raise Refusal("There is no map to move on.")
        route = self.route(table)
        if route is None:
            drop = geometry.height(table.position(self.who) or self.to) - geometry.height(self.to)
            fall = f" It is a drop of {table.rules.map.length(drop)}." if drop > 0 else ""
            table.warn(f"Nothing open leads {ref(self.who)} there.{fall}")
        table.rules.map.move(table, self.who, route or [table.space.snap(self.to)])


class Place(OnMap):
    verb = "place"
    words = ("at",)
    title = "Place on the map"
    undo_label = "placing {who}"
    help = "Put the token there without it counting as a move. With no spot, it leaves the map."
    shown = "row"
    group = "Map"
    edit = True
    who: Who
    at: Annotated[Point | None, Field(title="Where")] = None

    def run(self, table: AnyTable) -> None:
        at = self.at and movement.free_spot(table, self.who, self.at)
        movement.refuse_if_taken(table, at, self.who)
        movement.put_down(table, self.who, at)


class PlaceEveryone(Action):
    verb = "place everyone"
    title = "Put everyone on the map"
    help = "Places those who are not on it yet, each side together, with the players' on the left."
    shown = "map"
    edit = True
    floor: floors.OnFloor = None

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return table.board.mapped and any(table.position(c.id) is None for c in table.everyone())

    def run(self, table: AnyTable) -> None:
        if not table.board.mapped:
            raise Refusal("There is no map yet.")
        for who, spot in placement.spots(table, floors.named(table, self.floor).height).items():
            movement.put_down(table, who, spot)


class TakeCover(RowEdit):
    verb = "take cover"
    aliases = ("takes cover",)
    words = ("what",)
    title = "Take cover"
    undo_label = "{who} taking cover"
    group = "Map"
    what: Annotated[str | None, Pick(cover_options, noun="cover"), Field(title="Behind")] = None
    level: Annotated[CoverLevel | None, Field(title="Cover")] = None

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return table.rules.map.takes_cover(table, values["who"])

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        presets = table.rules.map.cover_presets(table)
        preset = next((cover for cover in presets if cover.name == values.get("what")), presets[0])
        return {"what": preset.name, "level": preset.level}

    def run(self, table: AnyTable) -> None:
        movement.leave_cover(table, self.who)
        here = table.position(self.who)
        beside = movement.cover_beside(table, here) if here and self.what is None else None
        cover = table.board.covers[beside] if beside else new_cover(table, self.what, None)
        movement.put_cover(table, cover.but(level=self.level or cover.level))
        table.update(self.who, cover=cover.id)
        table.begin(f"{ref(self.who)} takes {self.level or cover.level} cover ({cover.name})")


class LeaveCover(RowEdit):
    verb = "leave cover"
    aliases = ("leaves cover",)
    title = "Leave cover"
    undo_label = "{who} leaving cover"
    group = "Map"

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return table.get(values["who"]).cover is not None

    def run(self, table: AnyTable) -> None:
        movement.leave_cover(table, self.who)
        table.begin(f"{ref(self.who)} leaves cover")


def _covers(table: AnyTable, values: Values) -> list[Option]:
    options = []
    for key, cover in table.board.covers.items():
        users = ", ".join(c.name for c in table.everyone() if c.cover == key)
        options.append(Option(key, f"{cover.name} ({table.space.describe(cover.at) if cover.at else users})"))
    return options


class CoverAction(Action):
    shown = "map"
    edit = True
    cover: Annotated[Id, Pick(_covers), Field(title="Cover")]

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return bool(table.board.covers)


class EditCover(CoverAction):
    verb = "edit cover"
    words = ("cover",)
    title = "Change cover"
    name: Annotated[Name | None, Field(title="Name")] = None
    level: Annotated[CoverLevel | None, Field(title="Gives")] = None
    height: Annotated[Height | None, Field(title="Height")] = None
    protection: Annotated[Count | None, Field(title="Protection")] = None
    durability: Annotated[Count | None, Field(title="Durability")] = None
    width: Annotated[Length | None, Rare(), Unit(), Field(title="Width")] = None
    depth: Annotated[Length | None, Rare(), Unit(), Field(title="Depth")] = None
    at: Point | None = None

    @classmethod
    def asks(cls, table: AnyTable, values: Values) -> list[str]:
        shape = ["height"] if table.board.grid else ["level", "width", "depth"]
        return ["cover", "name", *cls.titles(table), *shape]

    @classmethod
    def titles(cls, table: AnyTable) -> dict[str, str]:
        named = zip(("protection", "durability"), table.rules.map.cover_numbers, strict=True)
        return {field: title for field, title in named if title}

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        cover = table.board.covers.get(values.get("cover", ""))
        if cover is None:
            return {}
        shown = cover.model_dump(include={"name", "level", "height", "protection", "durability"})
        return shown | {"width": cover.size[0], "depth": cover.size[1]}

    def run(self, table: AnyTable) -> None:
        cover = table.board.covers.get(self.cover)
        if cover is None:
            raise Refusal("That cover is gone.")
        cover = cover.but(
            **self.model_dump(exclude_none=True, exclude={"cover", "width", "depth", "at"}),
            size=(self.width or cover.size[0], self.depth or cover.size[1]),
            full_durability=max(cover.full_durability, self.durability or 0),
            at=table.space.snap(self.at) if self.at else cover.at,
        )
        movement.put_cover(table, cover)
        if self.at:
            movement.refuse_if_taken(table, cover.at, cover.id)
            movement.find_cover_again(table, moved=cover.id)


class RemoveCover(CoverAction):
    verb = "remove cover"
    words = ("cover",)
    title = "Remove cover"

    def run(self, table: AnyTable) -> None:
        movement.remove_cover(table, self.cover)


ACTIONS = (Move, Place, PlaceEveryone, TakeCover, LeaveCover, EditCover, RemoveCover)
