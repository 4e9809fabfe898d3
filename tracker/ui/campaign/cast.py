"""The cast between fights: how they are, and healing, repair and resupply."""

from functools import partial

from PySide6.QtWidgets import QAbstractItemView, QMenu, QWidget

from tracker.control.campaign import cast
from tracker.core.engine.hooks import Recovery
from tracker.core.engine.table import AnyTable, Table
from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Id
from tracker.ui.campaign.live_dialog import LiveDialog
from tracker.ui.session import Session
from tracker.ui.widgets.basics import STRETCH, add_item, button, label, menu_button, row
from tracker.ui.widgets.listing import Listing

_ABOUT = (
    "The cast take their wounds, worn armour, ammunition and lasting conditions from one fight to the next. "
    "Players' characters belong to it by themselves. With nobody selected, a rest is for all who are alive."
)
_WAYS: dict[str, tuple[Recovery, ...]] = {
    "Heal": ("heal",),
    "Repair": ("repair",),
    "Resupply": ("resupply",),
    "All three": ("heal", "repair", "resupply"),
}


class CastDialog(LiveDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "The cast", 960, 440)
        self._members: list[Id] = []
        self.list = Listing("The cast", {"Name": 150, "Here": 50, "State": 400, "Weapons": 200})
        self.list.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.add = menu_button(
            "Add", self._fill_add, help="A vehicle, an ally or a villain from this encounter."
        )
        self._bring = button(
            "Bring into this encounter", lambda: self.attempt(cast.bring, self.controller, self._chosen)
        )
        self._retire = button(
            "Retire",
            lambda: self.attempt(cast.retire, self.controller, self._chosen),
            help="A player's character also leaves every unfinished encounter.",
        )
        rests = (button(title, partial(self._recover, ways)) for title, ways in _WAYS.items())
        self.list.selectionModel().selectionChanged.connect(self._enable)
        buttons = row(*rests, STRETCH, self.add, self._bring, self._retire)
        self.lay_out(label(_ABOUT, tone="plain", wrap=True), self.list, buttons, grows=1)

    @property
    def _chosen(self) -> list[Id]:
        return [self._members[index.row()] for index in self.list.selectionModel().selectedRows()]

    def refresh(self) -> None:
        table = self.session.table
        members = cast.members(table)
        # A rule set describes a sheet where it sits, so seat them all at a spare table.
        spare: AnyTable = Table(table.rules, table.campaign)
        spare.encounter = table.rules.new_encounter("", "Cast").model_copy(update={"combatants": members})
        self._members = list(members)
        self.list.present([self._row(spare, member) for member in members.values()])
        self._enable()

    def _row(self, spare: AnyTable, member: Combatant) -> tuple[str, ...]:
        state = (
            spare.out(member.id),
            spare.rules.presenter.brief(spare, member.id),
            *(c.name for c in member.conditions),
        )
        return (
            member.name,
            "yes" if self.session.table.has(member.id) else "no",
            spare.encounter.named(" · ".join(dict.fromkeys(filter(None, state)))),
            ", ".join(weapon.label for weapon in spare.rules.presenter.weapons(spare, member.id)),
        )

    def _enable(self) -> None:
        table = self.session.table
        self._retire.setEnabled(bool(self._chosen))
        self._bring.setEnabled(not table.encounter.finished and not all(map(table.has, self._chosen)))

    def _recover(self, ways: tuple[Recovery, ...]) -> None:
        self.attempt(cast.recover, self.controller, ways, self._chosen or None)

    def _fill_add(self, menu: QMenu) -> None:
        for combatant in self.session.table.everyone():
            if combatant.id not in self._members:
                add_item(
                    menu, combatant.name, partial(self.attempt, cast.admit, self.controller, combatant.id)
                )
        if menu.isEmpty():
            menu.addAction("Nobody else is in this encounter").setEnabled(False)
