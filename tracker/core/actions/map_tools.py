"""The map tools that every rule set has: cover, fire and gas. Fire and gas also work with no map."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.combat import fire, gas, movement
from tracker.core.combat.areas import in_place
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action, OnMap
from tracker.core.engine.display import Mark, Preview
from tracker.core.engine.fields import Pick, Rare, Several, Unit, Values
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.state.board import Cover, Fire
from tracker.core.state.model import Name, Point
from tracker.core.text.references import ref
from tracker.core.text.wording import listed

Where = Annotated[Point | None, Field(title="Where")]
Inside = Annotated[Several, Field(title="Who is in it")]


def cover_options(table: AnyTable, values: Values) -> list[Option]:
    return [Option(cover.name, cover.name) for cover in table.rules.map.cover_presets(table)]


def _preset(table: AnyTable, preset: str | None) -> Cover:
    presets = table.rules.map.cover_presets(table)
    model = next((cover for cover in presets if preset in (None, cover.name)), None)
    if model is None:
        raise Refusal(f"There is no cover called “{preset}”.")
    return model


def new_cover(table: AnyTable, preset: str | None, at: Point | None) -> Cover:
    cover = _preset(table, preset).but(id=table.new_id("cover"), at=at)
    movement.put_cover(table, cover)
    return cover


def _payloads(table: AnyTable, values: Values) -> list[Option]:
    return list(table.rules.hazards.payloads)


def spot_or_ticks(table: AnyTable, fields: list[str]) -> list[str]:
    """On a map an area is clicked; without one the GM ticks who is in it."""
    return [name for name in fields if name != ("inside" if table.board.mapped else "at")]


class PlaceCover(OnMap):
    verb = "cover"
    undo_label = "placing cover"
    words = ("at", "what")
    title = "Cover"
    help = "Put cover on the map. Whoever stands beside it is behind it."
    shown = "tool"
    edit = True
    at: Annotated[Point, Field(title="Where")]
    what: Annotated[str | None, Pick(cover_options, noun="cover"), Field(title="What")] = None
    to: Point | None = None
    """On a grid, the far corner of a block of squares to fill."""

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        return {"what": cover_options(table, values)[0].value}

    def spots(self, table: AnyTable) -> list[Point]:
        space, at = table.space, table.space.snap(self.at)
        if not (table.board.grid and self.to):
            return [at]
        left, top, right, bottom = geometry.bounds((at, space.snap(self.to)))
        level = (spot for spot in map(space.centre, space.places()) if spot[2:] == at[2:])
        return [spot for spot in level if left <= spot[0] <= right and top <= spot[1] <= bottom]

    def preview(self, table: AnyTable) -> Preview:
        if not (grid := table.board.grid):
            cover = _preset(table, self.what).but(at=self.at)
            return Preview(marks=(Mark("area", movement.cover_outline(cover), cover.name, "warn"),))
        return Preview(marks=(Mark("squares", tuple(self.spots(table)), tone="warn", radius=grid.size / 2),))

    def run(self, table: AnyTable) -> None:
        if not table.board.mapped:
            raise Refusal("There is no map to put cover on.")
        taken = movement.taken_squares(table)
        free = [at for at in self.spots(table) if at not in taken]
        if not free:
            raise Refusal(f"{table.space.describe(table.space.snap(self.at))} is already taken.")
        for at in free:
            new_cover(table, self.what, at)
        movement.find_cover_again(table)


class SetFire(Action):
    verb = "fire"
    words = ("at", "fir", "inside")
    title = "Fire"
    help = "Start a fire or change its strength; FIR 0 puts it out. It burns when a turn starts in it."
    shown = "tool"
    edit = True
    at: Where = None
    fir: Annotated[int, Field(title="FIR", description="Fire intensity rating.", ge=0, le=20)] = 2
    inside: Inside = ()
    radius: Annotated[
        float | None,
        Unit(),
        Field(title="Radius", description="Leave it empty to fill the zone or square.", gt=0, le=1000),
    ] = None
    name: Annotated[Name | None, Field(title="Name")] = None

    @classmethod
    def asks(cls, table: AnyTable, values: Values) -> list[str]:
        return ["at", "fir", "radius"] if table.board.mapped else ["fir", "inside", "name"]

    def preview(self, table: AnyTable) -> Preview:
        words = f"FIR {self.fir}"
        if self.at and self.radius:
            centre = table.space.snap(self.at)
            return Preview(marks=(Mark("circle", (centre,), words, "fire", self.radius),))
        if not (place := table.space.place_at(self.at)):
            return Preview()
        return Preview(marks=(Mark("area", table.space.outline(place), words, "fire"),))

    def run(self, table: AnyTable) -> None:
        fires = self._to_put_out(table) if self.fir == 0 else self._to_light(table)
        for each in fires:
            fire.set_fir(table, each.id, self.fir)
            if self.fir:
                lit = table.board.fires[each.id]
                inside = [table.get(who).id for who in self.inside] or lit.inside
                name = self.name or lit.name
                fire.put_fire(table, lit.but(inside=inside, name=name, at=each.at, radius=each.radius))
        where = in_place(table, self.at)
        around = f" around {listed(map(ref, self.inside))}" if self.inside else ""
        wide = f", {table.rules.map.length(self.radius)} in radius," if self.radius and self.fir else ""
        happens = f"burns at FIR {self.fir}" if self.fir else "is put out"
        table.begin(
            f"{self.name or 'Fire'}{where}{around}{wide} {happens}", public=not table.concealed(self.at)
        )

    def _to_put_out(self, table: AnyTable) -> list[Fire]:
        """Those at the spot, else those in its zone, else those of that name."""
        place = table.space.place_at(self.at)
        fires = fire.fires_at(table, self.at) or (fire.fires_in(table, place) if place else [])
        fires = fires or [each for each in table.board.fires.values() if self.name and each.name == self.name]
        if not fires:
            raise Refusal("There is no fire there to put out.")
        return fires

    def _to_light(self, table: AnyTable) -> list[Fire]:
        space, place = table.space, table.space.place_at(self.at)
        if self.radius and not (self.at and table.board.mapped):
            raise Refusal("A fire with a radius needs a spot on the map.")
        if self.at and self.radius and not table.board.grid:
            at = space.snap(self.at)
            key = next((f.id for f in table.board.fires.values() if f.at == at), None) or table.new_id("fire")
            return [Fire(id=key, fir=self.fir, at=at, radius=self.radius)]
        if place is None and (self.at or (table.board.mapped and not self.inside)):
            raise Refusal("Fire needs a zone or a square to burn in, or else a radius. Pick one on the map.")
        places = [place or table.new_id("fire")]
        if place and self.radius:
            at = space.centre(place)
            near = (p for p in space.places() if geometry.distance(at, space.centre(p)) <= self.radius)
            places = [p for p in near if space.open_between(at, space.centre(p))]
        return [Fire(id=key, fir=self.fir) for key in places]


class ReleaseGas(Action):
    verb = "gas"
    words = ("at", "payload", "strength", "inside")
    title = "Gas"
    help = "Release a cloud. A turn later it spreads indoors or drifts outdoors, and then it clears."
    shown = "tool"
    at: Where = None
    payload: Annotated[Name, Pick(_payloads), Field(title="Gas")]
    strength: Annotated[int, Field(title="Strength", ge=0, le=99)] = 2
    inside: Inside = ()
    outdoors: Annotated[bool, Field(title="Outdoors")] = False
    radius: Annotated[float | None, Rare(), Unit(), Field(title="Radius", gt=0, le=1000)] = None
    lasts: Annotated[int, Rare(), Unit("turns"), Field(title="Lasts", ge=1, le=1000)] = 2

    @classmethod
    def asks(cls, table: AnyTable, values: Values) -> list[str]:
        unused = {"strength": not table.rules.hazards.gas_has_strength, "outdoors": table.board.mapped}
        return [name for name in spot_or_ticks(table, super().asks(table, values)) if not unused.get(name)]

    def preview(self, table: AnyTable) -> Preview:
        radius = self.radius or table.rules.map.from_metres(gas.RADIUS_METRES)
        return Preview(marks=(Mark("circle", (self.at,), tone="gas", radius=radius),) if self.at else ())

    def run(self, table: AnyTable) -> None:
        labels = dict(table.rules.hazards.payloads)
        if self.payload not in labels:
            raise Refusal(f"There is no “{self.payload}” gas. Try {listed(labels, 'or')}.")
        if self.at is None and table.board.mapped and not self.inside:
            raise Refusal("Pick a spot on the map for the cloud.")
        where = in_place(table, self.at)
        gas.announce(table, self.payload, self.at, f"is released{where}")
        gas.release(
            table,
            self.payload,
            self.at and table.space.snap(self.at),
            inside=tuple(table.get(who).id for who in self.inside),
            strength=self.strength if table.rules.hazards.gas_has_strength else 0,
            radius=self.radius,
            lasts=self.lasts,
            indoors=False if self.outdoors else None,
        )


ACTIONS = (PlaceCover, SetFire, ReleaseGas)
