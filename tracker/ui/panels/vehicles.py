"""The vehicle panel: one vehicle at a time, following whoever is selected. A rule set fills it in."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple

from PySide6.QtWidgets import QMenu

from tracker.core.actions.combatants import Add
from tracker.core.combat import overview, vehicles
from tracker.core.engine.action import Action
from tracker.core.engine.display import Chip
from tracker.core.state.model import Id
from tracker.core.state.vehicle import BaseVehicle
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
from tracker.ui.widgets.sheet_widgets import Bar, Bars, GearLine, GearList


class Readout(NamedTuple):
    """The rule set's part of the panel."""

    facts: str
    bars: tuple[Bar, ...]
    weapons: tuple[GearLine, ...]
    chips: Sequence[Chip] = ()
    unused: Sequence[type[Action]] = ()
    """The buttons that do not apply just now."""


class VehiclePanel(Panel):
    captions: ClassVar[Mapping[type[Action], str]]
    """The actions that have a button."""
    bars_name: ClassVar[str]

    def __init__(self, session: Session) -> None:
        self.name = menu_button("", self._fill_menu, help="Pick a vehicle, or add one.")
        add_vehicle = partial(session.arm, Add, kind="vehicle")
        add = button("+ Add", add_vehicle, look="link", help="Add a vehicle.")
        self._edit = button("Edit", self._ask_to_edit, look="link", help="Edit this vehicle.")
        super().__init__(heading("Vehicles"), self.name, STRETCH, add, self._edit)
        self.session = session
        self.who: Id = ""
        self._shown: object = None
        self._harm: Mapping[Id, object] = {}
        self._pointing: object = None
        self._hit: Id | None = None
        self.facts = Line(12, "plain")
        self.bars = Bars(self.set_left, self.bars_name)
        self.weapons = GearList(self.set_loaded, self.man)
        self.tags = Tags("State and crew", session.click)
        self.buttons = {kind: button(title, partial(self.arm, kind)) for kind, title in self.captions.items()}
        body = scrolled(box(column(self.facts, self.bars, self.weapons, self.tags, STRETCH, gap=3)))
        self._body = box(column(body, box(Flow(*self.buttons.values(), gap=4)), gap=4))
        self._empty = label("No vehicles in this encounter.", tone="plain")
        layout = column(self._body, self._empty)
        layout.setContentsMargins(12, 0, 10, 8)
        self.setLayout(layout)
        session.changed.connect(self.refresh)
        self.refresh()

    def readout(self) -> Readout:
        """What to show of `who`."""
        raise NotImplementedError

    def harm(self, who: Id) -> object:
        """A value that changes whenever that vehicle is hit."""
        raise NotImplementedError

    def set_left(self, key: Any, left: int) -> None:
        """The GM typed a number on the bar with that key."""
        raise NotImplementedError

    def set_loaded(self, weapon: str, loaded: int) -> None:
        raise NotImplementedError

    def man(self, weapon: str) -> None:
        """The GM clicked a weapon."""
        self.session.act_as(self.who)
        self.session.draw(self.who, weapon)

    def arm(self, kind: type[Action]) -> None:
        self.session.arm(kind, self.who)

    def refresh(self) -> None:
        session, table = self.session, self.session.table
        fleet = vehicles.all_vehicles(table)
        wanted = (self._last_hit(fleet), session.target, session.in_view, self.who)
        pointed = (vehicles.ride(table, who) for who in wanted if who and table.has(who))
        craft = next(filter(None, (*pointed, *fleet)), None)
        self.who = craft.id if craft else ""
        for widget in (self.name, self._edit, self._body):
            widget.setVisible(craft is not None)
        self._empty.setVisible(craft is None)
        # With no vehicles, the sheet gets the room.
        self.setMaximumHeight(px(2000 if craft else 28))
        self.setMinimumHeight(px(170 if craft else 0))
        shown = craft and (craft, vehicles.riders(table, craft.id), table.campaign.charts, table.scene)
        if craft and shown != self._shown:
            self._shown = shown
            self._show(craft)

    def _last_hit(self, fleet: Sequence[BaseVehicle]) -> Id | None:
        """The vehicle that was damaged last, until the GM points at someone else."""
        harm = {craft.id: self.harm(craft.id) for craft in fleet}
        pointing = (self.session.target, self.session.selected)
        if pointing != self._pointing:
            self._hit = None
        self._hit = next((who for who in harm if self._harm.get(who, harm[who]) != harm[who]), self._hit)
        self._harm, self._pointing = harm, pointing
        return self._hit

    def _show(self, craft: BaseVehicle) -> None:
        table, readout = self.session.table, self.readout()
        self.name.setText(caption(short(craft.name, 120)))
        self.facts.say(readout.facts)
        for kind, widget in self.buttons.items():
            widget.setVisible(kind not in readout.unused)
        self.bars.present(readout.bars)
        self.weapons.setVisible(bool(readout.weapons))
        self.weapons.present(readout.weapons)
        chips = [*(overview.condition_chip(table, c) for c in craft.conditions), *readout.chips]
        tags = [Tag(table.encounter.named(chip.text), chip.tone, chip.tip) for chip in chips]
        for rider in vehicles.riders(table, craft.id):
            text = f"{rider.name} (driver)" if rider.id == craft.driver else rider.name
            tags.append(Tag(text, "info", key=rider.id))
        self.tags.present(tuple(tags))

    def _ask_to_edit(self) -> None:
        self.session.edit_wanted.emit(self.who)

    def _fill_menu(self, menu: QMenu) -> None:
        for craft in vehicles.all_vehicles(self.session.table):
            add_item(menu, craft.name, partial(self.session.select, craft.id))
