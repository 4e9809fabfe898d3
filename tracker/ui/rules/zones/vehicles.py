"""What the vehicle panel shows under the zones rules."""

from tracker.core.actions.vehicles import Crew
from tracker.core.combat import vehicles
from tracker.core.engine.action import Action
from tracker.core.state.log import total
from tracker.core.state.model import Id
from tracker.core.text.wording import count, signed
from tracker.rules.zones.actions.checks import SkillRoll
from tracker.rules.zones.actions.medical import TakeHit
from tracker.rules.zones.mechanics import hulls
from tracker.rules.zones.model.conditions import helpless
from tracker.rules.zones.model.table import vehicle
from tracker.rules.zones.vehicles import Drive, Ram
from tracker.ui.panels.vehicles import Readout, VehiclePanel
from tracker.ui.widgets.sheet_widgets import Bar, weapon_line


class ZonesVehicles(VehiclePanel):
    captions = {TakeHit: "Hit", Drive: "Drive", Ram: "Ram", SkillRoll: "Piloting", Crew: "Crew"}
    bars_name = "Hull"

    def readout(self) -> Readout:
        table = self.session.table
        craft = vehicle(table, self.who)
        facts = [
            f"AR {craft.ar}",
            f"Speed {hulls.speed_now(craft)}",
            f"Handling {signed(total(hulls.handling_terms(craft)))}",
            count(craft.seats, "seat") if craft.seats else "",
            "closed" if craft.closed else "open",
        ]
        guns = tuple(
            weapon_line(gun.name, gun.effect, f"{gun.name}: {gun.effect}.", gun.loaded, gun.capacity, False)
            for gun in craft.weapons
        )
        hull = Bar("Hull", craft.health, craft.hull, "At 0 it is wrecked.")
        unused = () if craft.health else (Drive, Ram, SkillRoll)
        return Readout(" · ".join(filter(None, facts)), (hull,), guns, unused=unused)

    def harm(self, who: Id) -> object:
        return vehicle(self.session.table, who).damage

    def set_left(self, key: None, left: int) -> None:
        hull = vehicle(self.session.table, self.who).hull
        self.session.edit(self.who, damage=max(0, min(hull, hull - left)))

    def set_loaded(self, weapon: str, loaded: int) -> None:
        guns = vehicle(self.session.table, self.who).weapons
        changed = [w.but(spent=max(0, w.capacity - loaded)) if w.name == weapon else w for w in guns]
        self.session.edit(self.who, weapons=changed)

    def man(self, weapon: str) -> None:
        table = self.session.table
        gunner = vehicles.gunner_of(table, vehicle(table, self.who), helpless)
        name = weapon if gunner == self.who else vehicles.mounted_name(weapon)
        self.session.act_as(gunner)
        self.session.draw(gunner, name)

    def arm(self, kind: type[Action]) -> None:
        table = self.session.table
        driver = hulls.at_the_wheel(table, vehicle(table, self.who))
        if kind is SkillRoll:
            self.session.arm(kind, driver, skill="Piloting")
        else:
            self.session.arm(kind, driver if kind in (Drive, Ram) else self.who)
