"""The vehicle panel: one vehicle at a time, following whoever is selected."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from tracker.core.actions.combatants import Add
from tracker.core.actions.vehicles import Crew
from tracker.core.combat import overview
from tracker.core.engine.action import Action
from tracker.core.state.log import total
from tracker.core.state.model import Id
from tracker.rules.cinematic import display as rows
from tracker.rules.cinematic.actions.medical import TakeHit
from tracker.rules.cinematic.mechanics import vehicle_damage as damage
from tracker.rules.cinematic.mechanics import weapons as arms
from tracker.rules.cinematic.model.game import crew, ride, vehicle
from tracker.rules.cinematic.model.gear import LOCATIONS, WEAPON_SDP
from tracker.rules.cinematic.model.vehicle import Vehicle
from tracker.rules.cinematic.vehicles.actions import Crash, Manoeuvre
from tracker.rules.cinematic.vehicles.chase import Drive
from tracker.ui.rules.cinematic.chase import RangeTrack, places_of
from tracker.ui.rules.cinematic.sheet import arm_of, loaded_with
from tracker.ui.session import Session
from tracker.ui.theme import px
from tracker.ui.widgets.basics import (
    STRETCH,
    Line,
    Panel,
    add_item,
    box,
    button,
    caption,
    column,
    heading,
    label,
    menu_button,
    scrolled,
    short,
)
from tracker.ui.widgets.flow_layout import Flow
from tracker.ui.widgets.hotspots import Tag, Tags
from tracker.ui.widgets.sheet_widgets import Bar, Bars, GearList

_BUTTONS: dict[type[Action], str] = {
    TakeHit: "Take a hit",
    Manoeuvre: "Manoeuvre",
    Drive: "Declare",
    Crash: "Crash",
    Crew: "Crew",
}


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


class VehiclePanel(Panel):
    def __init__(self, session: Session) -> None:
        self.name = menu_button("", self._fill_menu, help="Pick a vehicle, or add one.")
        self._title = heading("Vehicles")
        add_vehicle = partial(session.arm, Add, kind="vehicle")
        self._add = button("+ Add", add_vehicle, look="link", help="Add a vehicle.")
        self._edit = button("Edit", self._ask_to_edit, look="link", help="Edit this vehicle.")
        super().__init__(self._title, self.name, STRETCH, self._add, self._edit)
        self._session = session
        self.who: Id | None = None
        self._shown: object = None
        self.track = RangeTrack(session.select)
        self.facts = Line(12, "plain")
        self._harm: Mapping[str, object] = {}
        self._pointing: object = None
        self._hit: str | None = None
        self.bars = Bars(self._set_left, "SDP")
        self.weapons = GearList(self._set_loaded, self._man)
        self.tags = Tags("State and crew", session.click)
        self.buttons = {kind: button(title, partial(self._arm, kind)) for kind, title in _BUTTONS.items()}
        body = scrolled(
            box(column(self.track, self.facts, self.bars, self.weapons, self.tags, STRETCH, gap=3))
        )
        self._body = box(column(body, box(Flow(*self.buttons.values(), gap=4)), gap=4))
        self._empty = label("No vehicles in this encounter.", tone="plain")
        layout = column(self._body, self._empty)
        layout.setContentsMargins(12, 0, 10, 8)
        self.setLayout(layout)
        session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        session, table = self._session, self._session.table
        wanted = (self._last_hit(), session.target, session.in_view, self.who)
        pointed = (ride(table, who) for who in wanted if who and table.has(who))
        craft = next(filter(None, pointed), None) or next(
            (c for c in table.everyone() if isinstance(c, Vehicle)), None
        )
        self.who = craft.id if craft else None
        for widget in (self.name, self._edit, self._body):
            widget.setVisible(craft is not None)
        self._empty.setVisible(craft is None)
        places = places_of(table, self.who)
        self.track.setVisible(bool(places))
        self.track.present(places)
        # With no vehicles, the sheet gets the room.
        self.setMaximumHeight(px(2000 if craft else 28))
        least = 250 if places else 170
        self.setMinimumHeight(px(least if craft else 0))
        shown = craft and (craft, crew(table, craft.id), table.campaign.charts, table.scene.chase, places)
        if craft and shown != self._shown:
            self._shown = shown
            self._show(craft)

    def _last_hit(self) -> str | None:
        """The vehicle that was damaged last, until the GM points at someone else."""
        session = self._session
        harm = {c.id: (c.damage, c.wear) for c in session.table.everyone() if isinstance(c, Vehicle)}
        pointing = (session.target, session.selected)
        if pointing != self._pointing:
            self._hit = None
        self._hit = next((who for who in harm if self._harm.get(who, harm[who]) != harm[who]), self._hit)
        self._harm, self._pointing = harm, pointing
        return self._hit

    def _show(self, craft: Vehicle) -> None:
        table = self._session.table
        front, side, rear = (damage.sp_now(table, craft, facing) for facing in ("front", "side", "rear"))
        worn = f" of {craft.sp}" if craft.ablation or craft.wear.get("front") else ""
        height = f" · {craft.altitude} m up" if craft.altitude else ""
        self.name.setText(caption(short(craft.name, 120)))
        armour = f"SP {front}{worn}, side {side}, rear {rear}"
        if craft.large:
            values = "/".join(str(damage.armour_value(table, craft, f)) for f in ("front", "side", "rear"))
            armour = f"Armour Value {values}, Body {damage.body_value(craft)}"
        self.facts.say(f"{armour} · {craft.speed} of {craft.top_speed_now} mph{height}")
        racing = table.scene.chase is not None and craft.id in table.scene.chase.runners
        self.buttons[Drive].setVisible(racing)
        self.buttons[Manoeuvre].setVisible(not racing)
        self.bars.present(tuple(_bars(craft)))
        self.weapons.setVisible(bool(craft.weapons))
        held = arms.within_reach(table, craft.id)
        self.weapons.present(tuple(arm_of(h.weapon, total(arms.prime_terms(table, h))) for h in held))
        chips = [
            *(overview.condition_chip(table, c) for c in craft.conditions),
            *rows.vehicle_chips(table, craft),
        ]
        aboard = (
            Tag(f"{c.name} (driver)" if c.id == craft.driver else c.name, "info", key=c.id)
            for c in crew(table, craft.id)
        )
        self.tags.present(
            (*(Tag(table.encounter.named(chip.text), chip.tone, chip.tip) for chip in chips), *aboard)
        )

    def _arm(self, kind: type[Action]) -> None:
        self._session.arm(kind, self.who)

    def _ask_to_edit(self) -> None:
        self._session.edit_wanted.emit(self.who)

    def _fill_menu(self, menu: QMenu) -> None:
        for craft in self._session.table.everyone():
            if isinstance(craft, Vehicle):
                add_item(menu, craft.name, partial(self._session.select, craft.id))

    def _man(self, weapon: str) -> None:
        if self.who:
            self._session.act_as(self.who)
            self._session.draw(self.who, weapon)

    def _set_left(self, key: tuple[str, Any], left: int) -> None:
        craft, (field, name) = vehicle(self._session.table, self.who or ""), key
        if field == "weapons":
            lost = {"damaged": max(0, WEAPON_SDP - left), "broken": left <= 0}
            weapons = [w.but(**lost) if w.name == name else w for w in craft.weapons]
            self._session.edit(craft.id, weapons=weapons)
        else:
            full = craft.full(name) if field == "damage" else craft.limb_sdp
            self._session.edit(craft.id, **{field: {**getattr(craft, field), name: max(0, full - left)}})

    def _set_loaded(self, name: str, rounds: int) -> None:
        craft = vehicle(self._session.table, self.who or "")
        self._session.edit(craft.id, weapons=loaded_with(craft.weapons, name, rounds))
