"""What the vehicle panel shows under the cinematic rules."""

from collections.abc import Iterator
from typing import Any

from tracker.core.actions.vehicles import Crew
from tracker.core.state.log import total
from tracker.core.state.model import Id
from tracker.rules.cinematic import display as rows
from tracker.rules.cinematic.actions.medical import TakeHit
from tracker.rules.cinematic.mechanics import vehicle_damage as damage
from tracker.rules.cinematic.mechanics import weapons as arms
from tracker.rules.cinematic.model.gear import LOCATIONS, WEAPON_SDP
from tracker.rules.cinematic.model.table import vehicle
from tracker.rules.cinematic.model.vehicle import Vehicle
from tracker.rules.cinematic.vehicles.actions import Crash, Manoeuvre
from tracker.rules.cinematic.vehicles.chase import Drive
from tracker.ui.panels.vehicles import Readout, VehiclePanel
from tracker.ui.rules.cinematic.sheet import arm_of, loaded_with
from tracker.ui.widgets.sheet_widgets import Bar

_LIMBS = LOCATIONS[2:]


def _bars(craft: Vehicle) -> Iterator[Bar]:
    """Each key is the field that holds the damage, and the part, limb or weapon."""
    for part in craft.parts:
        tip = "Structural damage points left."
        yield Bar(part.capitalize(), craft.left(part), craft.full(part), tip, key=("damage", part))
    if craft.suit:
        for limb in _LIMBS:
            left = max(0, craft.limb_sdp - craft.limb_damage.get(limb, 0))
            yield Bar(limb.capitalize(), left, craft.limb_sdp, "The limb's SDP.", key=("limb_damage", limb))
    for gun in craft.weapons:
        left = max(0, WEAPON_SDP - gun.damaged)
        yield Bar(gun.name, left, WEAPON_SDP, "The weapon's SDP.", key=("weapons", gun.name))


class CinematicVehicles(VehiclePanel):
    captions = {TakeHit: "Take a hit", Manoeuvre: "Manoeuvre", Drive: "Declare", Crash: "Crash", Crew: "Crew"}
    bars_name = "SDP"

    def readout(self) -> Readout:
        table = self.session.table
        craft = vehicle(table, self.who)
        front, side, rear = (damage.sp_now(table, craft, facing) for facing in ("front", "side", "rear"))
        worn = f" of {craft.sp}" if craft.ablation or craft.wear.get("front") else ""
        height = f" · {craft.altitude} m up" if craft.altitude else ""
        armour = f"SP {front}{worn}, side {side}, rear {rear}"
        if craft.large:
            values = "/".join(str(damage.armour_value(table, craft, f)) for f in ("front", "side", "rear"))
            armour = f"Armour Value {values}, Body {damage.body_value(craft)}"
        racing = table.scene.chase is not None and craft.id in table.scene.chase.runners
        held = arms.within_reach(table, craft.id)
        return Readout(
            f"{armour} · {craft.speed} of {craft.top_speed_now} mph{height}",
            tuple(_bars(craft)),
            tuple(arm_of(h.weapon, total(arms.prime_terms(table, h))) for h in held),
            tuple(rows.vehicle_chips(table, craft)),
            unused=[Manoeuvre if racing else Drive],
        )

    def harm(self, who: Id) -> object:
        craft = vehicle(self.session.table, who)
        return craft.damage, craft.wear

    def set_left(self, key: tuple[str, Any], left: int) -> None:
        craft, (field, name) = vehicle(self.session.table, self.who), key
        if field == "weapons":
            lost = {"damaged": max(0, WEAPON_SDP - left), "broken": left <= 0}
            weapons = [w.but(**lost) if w.name == name else w for w in craft.weapons]
            self.session.edit(craft.id, weapons=weapons)
        else:
            full = craft.full(name) if field == "damage" else craft.limb_sdp
            self.session.edit(craft.id, **{field: {**getattr(craft, field), name: max(0, full - left)}})

    def set_loaded(self, weapon: str, loaded: int) -> None:
        craft = vehicle(self.session.table, self.who)
        self.session.edit(craft.id, weapons=loaded_with(craft.weapons, weapon, loaded))
