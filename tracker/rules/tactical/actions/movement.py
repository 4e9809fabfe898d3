"""Going prone and getting up, moving without a map, laying covering fire, and hiding behind someone."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.actions.common import BaseGoProne, BaseStandUp
from tracker.core.combat import movement
from tracker.core.combat.areas import require_area
from tracker.core.combat.ranges import forget_ranges
from tracker.core.combat.weapons import WeaponChoice
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.display import Mark, Preview
from tracker.core.engine.fields import Pick, Rare, Target, Unit, Values, Who, targets
from tracker.core.errors import Refusal
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.core.text.wording import listed
from tracker.rules.tactical.actions.task import actions_for
from tracker.rules.tactical.mechanics import action_costs, ammunition, damage, ranges, weapons
from tracker.rules.tactical.mechanics import movement as moving
from tracker.rules.tactical.model.combatant import Covering
from tracker.rules.tactical.model.table import Game


class GoProne(BaseGoProne):
    help = "A free action."
    shown = "bar"
    key = "G"

    def pay(self, table: Game) -> None:
        action_costs.act_freely(table, self.who)


class StandUp(BaseStandUp):
    shown = "bar"
    key = "G"
    if_not_prone = "is already standing"

    def pay(self, table: Game) -> None:
        action_costs.spend(table, self.who, 1)

    def run(self, table: Game) -> None:
        super().run(table)
        table.update(self.who, unseen=())


class Run(Action):
    verb = "run"
    aliases = ("runs",)
    title = "Move off"
    undo_label = "{who}'s move"
    help = "One action, for someone who is not on a map. It leaves their cover and any melee behind."
    group = "Movement"
    who: Who

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return table.position(values["who"]) is None

    def run(self, table: Game) -> None:
        if table.position(self.who):
            raise Refusal(f"{ref(self.who)} is on the map: drag the token, or say where to move.")
        cost = action_costs.cost(table, self.who, 1)
        action_costs.spend(table, self.who, 1)
        moving.set_out(table, self.who)
        movement.leave_cover(table, self.who)
        forget_ranges(table, self.who)
        table.begin(f"{ref(self.who)} moves")
        moving.show_stride(table, self.who)
        entry = len(table.entries) - 1
        if moving.brave(table, self.who):
            table.outcome(f"up to {moving.stride(table, table.get(self.who))} ft, {cost}", index=entry)


def _enemies(table: Game, values: Values) -> list[Option]:
    side = table.get(values["who"]).side
    return [Option(c.id, c.name) for c in table.fighting() if c.side != side]


class CoveringFire(Action):
    verb = "covering fire"
    aliases = ("suppress", "suppresses")
    words = ("at", "on")
    title = "Covering fire"
    help = "Until their next turn, enemies who move through the area roll or are slowed, shaken or floored."
    group = "Attacks"
    key = "V"
    who: Who
    weapon: WeaponChoice = None
    at: Annotated[Point | None, Field(title="Where")] = None
    on: Annotated[tuple[Id, ...], Pick(_enemies, combatants=True), Field(title="On")] = ()
    radius: Annotated[float | None, Rare(), Unit(), Field(title="Radius", gt=0, le=1000)] = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return weapons.chosen(table, values).gun

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return ["weapon", *(["at", "radius"] if table.board.mapped else ["on"])]

    def _area(self, table: Game) -> Covering:
        radius = self.radius or max(1, table.figure("Covering fire radius"))
        return Covering(at=self.at, radius=radius, on=tuple(table.get(who).id for who in self.on))

    def preview(self, table: Game) -> Preview:
        marks = (Mark("circle", (self.at,), tone="warn", radius=self._area(table).radius),) if self.at else ()
        cost = action_costs.cost(table, self.who, actions_for(table, "Covering fire"))
        return Preview(summary=f"Takes {cost}, and lasts until their next turn.", marks=marks)

    def run(self, table: Game) -> None:
        weapon = weapons.find(table, self.who, self.weapon, lambda w: w.gun, "lay covering fire")
        require_area(table, self.at or self.on, "Say whom the fire is laid on.")
        ranges.warn_if_spot_out_of_reach(table, self.who, self.at, weapon.range)
        action_costs.spend(table, self.who, actions_for(table, "Covering fire"))
        weapons.draw(table, self.who, weapon)
        ammunition.spend(table, self.who, weapon.name, table.figure("Shots for covering fire", "ammunition"))
        table.update(self.who, covering=self._area(table), hidden=False)
        where = table.space.describe(self.at) if self.at else listed(map(ref, self.on))
        table.begin(f"{ref(self.who)} lays covering fire on {where} with {weapon.name}")


class UseAsCover(Action):
    verb = "shield"
    aliases = ("hide behind", "hides behind")
    words = ("target",)
    title = "Use someone as cover"
    undo_label = "{who}'s cover"
    help = "They are partial cover, and take the misses. Leave it blank to come out from behind them."
    group = "Movement"
    who: Who
    target: Annotated[Target | None, Field(title="Behind")] = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(targets(table, values))

    def run(self, table: Game) -> None:
        old = table.get(self.who).shield
        if self.target is None:
            if old is None:
                raise Refusal(f"Say whom {ref(self.who)} gets behind.")
            table.begin(f"{ref(self.who)} comes out from behind {ref(old)}")
        else:
            shield = table.get(self.target)
            if self.target == self.who or not shield.wounds_left:
                raise Refusal("Only someone else, who can still take a wound, is any cover.")
            if ranges.out_of_reach(table, self.who, shield.id):
                raise Refusal(f"{shield.ref} is out of reach. Move within Melee range first.")
            table.begin(f"{ref(self.who)} uses {shield.ref} as cover")
        table.update(self.who, shield=self.target)


class OutOfSight(Action):
    verb = "conceal"
    aliases = ("conceals",)
    words = ("parts",)
    title = "Keep parts out of sight"
    undo_label = "what shows of {who}"
    help = "No called shot can be made at these until they move."
    shown = "row"
    group = "Map"
    edit = True
    who: Who
    parts: Annotated[tuple[str, ...], Pick(damage.locations), Field(title="Hidden from view")] = ()

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"parts": table.get(values["who"]).unseen}

    def run(self, table: Game) -> None:
        table.update(self.who, unseen=self.parts)


ACTIONS = (GoProne, StandUp, CoveringFire, Run, UseAsCover, OutOfSight)
