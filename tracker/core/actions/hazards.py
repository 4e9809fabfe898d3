"""Changing a fire or a cloud that is already there."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.combat import fire, gas
from tracker.core.combat.areas import in_place
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Pick, Several, Unit, Values
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.state.model import Id, Name, Point

Inside = Annotated[Several | None, Field(title="Who is in it")]


def _fires(table: AnyTable, values: Values) -> list[Option]:
    return [Option(key, fire.fire_name(table, key)) for key in table.board.fires]


def _clouds(table: AnyTable, values: Values) -> list[Option]:
    return [Option(key, gas.cloud_name(c) + in_place(table, c.at)) for key, c in table.board.clouds.items()]


class EditFire(Action):
    verb = "edit fire"
    words = ("fire", "fir")
    title = "Change a fire"
    help = "Anyone newly ticked has walked into it, and burns. FIR 0 puts it out."
    shown = "fight"
    edit = True
    fire: Annotated[Id, Pick(_fires), Field(title="Fire")]
    fir: Annotated[int | None, Field(title="FIR", ge=0, le=20)] = None
    inside: Inside = None
    radius: Annotated[float | None, Unit(), Field(title="Radius", gt=0, le=1000)] = None
    name: Annotated[Name | None, Field(title="Name")] = None

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return bool(table.board.fires)

    @classmethod
    def asks(cls, table: AnyTable, values: Values) -> list[str]:
        burning = table.board.fires.get(values.get("fire", ""))
        if burning and burning.at:
            return ["fire", "fir", "radius"]
        return (
            ["fire", "fir"] if table.space.has(values.get("fire", "")) else ["fire", "fir", "inside", "name"]
        )

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        burning = table.board.fires.get(values.get("fire", ""))
        return burning.model_dump(include={"fir", "inside", "radius", "name"}) if burning else {}

    def run(self, table: AnyTable) -> None:
        old = table.board.fires.get(self.fire)
        if old is None:
            raise Refusal("That fire is already out.")
        inside = old.inside if self.inside is None else tuple(table.get(who).id for who in self.inside)
        fir = old.fir if self.fir is None else self.fir
        fire.put_fire(
            table, old.but(inside=inside, radius=self.radius or old.radius, name=self.name or old.name)
        )
        happens = f"burns at FIR {fir}" if fir else "is put out"
        table.begin(f"{fire.fire_name(table, self.fire)} {happens}", public=not fire.is_unseen(table, old))
        fire.set_fir(table, self.fire, fir)
        for who in inside:
            if fir and who not in old.inside:
                fire.burn_where_standing(table, who)


class EditCloud(Action):
    verb = "edit gas"
    words = ("cloud",)
    title = "Change a cloud"
    help = "Anyone newly inside must save. No turns left clears it."
    shown = "fight"
    edit = True
    cloud: Annotated[Id, Pick(_clouds), Field(title="Cloud")]
    radius: Annotated[float | None, Unit(), Field(title="Radius", gt=0, le=10_000)] = None
    turns: Annotated[int | None, Field(title="Turns left", ge=0, le=500)] = None
    inside: Inside = None
    at: Point | None = None

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return bool(table.board.clouds)

    @classmethod
    def asks(cls, table: AnyTable, values: Values) -> list[str]:
        cloud = table.board.clouds.get(values.get("cloud", ""))
        return ["cloud", "radius" if cloud and cloud.at else "inside", "turns"]

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        cloud = table.board.clouds.get(values.get("cloud", ""))
        if cloud is None:
            return {}
        return {"radius": cloud.radius, "turns": cloud.lasts - cloud.age, "inside": cloud.inside}

    def run(self, table: AnyTable) -> None:
        cloud = table.board.clouds.get(self.cloud)
        if cloud is None:
            raise Refusal("That cloud has already cleared.")
        if self.turns == 0:
            gas.announce(table, cloud.payload, cloud.at, "clears")
            gas.remove_cloud(table, self.cloud)
            return
        cloud = cloud.but(
            radius=self.radius or cloud.radius,
            lasts=cloud.age + self.turns if self.turns else cloud.lasts,
            inside=cloud.inside if self.inside is None else [table.get(who).id for who in self.inside],
            at=self.at or cloud.at,
        )
        gas.put_cloud(table, cloud)
        if gas.newly_inside(table, cloud):
            gas.announce(table, cloud.payload, cloud.at, "reaches further")
            gas.dose(table, self.cloud)


ACTIONS = (EditFire, EditCloud)
