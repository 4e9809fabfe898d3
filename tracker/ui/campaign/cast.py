"""The cast between fights: how they are, and healing, repair and resupply."""

from functools import partial

from PySide6.QtWidgets import QAbstractItemView, QLayout, QMenu, QSpinBox, QWidget

from tracker.control.campaign import cast
from tracker.control.views.cast import cast_rows
from tracker.core.actions.time import PassTime
from tracker.core.actions.together import for_each
from tracker.core.combat import rest
from tracker.core.engine.fields import fields_of
from tracker.core.engine.hooks import Recovery
from tracker.core.state.model import Call, Id
from tracker.ui.campaign.live_dialog import LiveDialog
from tracker.ui.session import Session
from tracker.ui.widgets.basics import STRETCH, add_item, button, label, menu_button, row
from tracker.ui.widgets.listing import Listing

_ABOUT = (
    "The cast take their wounds, worn armour, ammunition and lasting conditions from one fight to the next. "
    "Players' characters belong to it by themselves. With nobody selected, these are for all who are alive."
)
_CARE, _EVENING = "care", "new evening"
"""Verbs that only some rule sets have."""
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
        self.list = Listing(
            "The cast", {"Name": 130, "Here": 50, "State": 330, "Healing": 190, "Weapons": 200}
        )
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
        buttons = row(label("At once", tone="plain"), *rests, STRETCH, self.add, self._bring, self._retire)
        self.lay_out(label(_ABOUT, tone="plain", wrap=True), self.list, self._time_row(), buttons, grows=1)

    def _time_row(self) -> QLayout:
        actions = self.session.rules.actions
        self.days = QSpinBox(minimum=1, maximum=999, value=7, suffix=" days")
        self.days.setAccessibleName("Days to wait")
        self.care = menu_button(
            "Care", self._fill_care, help="For those selected, or else all here who are hurt."
        )
        parts = [self.days, button("Let them pass", self._wait, look="main", help=PassTime.help)]
        if _CARE in actions:
            parts.insert(0, self.care)
        if _EVENING in actions:
            evening = actions[_EVENING]
            parts.append(button(evening.title, partial(self._submit, evening().call()), help=evening.help))
        return row(label("With time", tone="plain"), *parts, STRETCH)

    def _submit(self, call: Call) -> None:
        """A question is asked in the action bar, so the dialog makes way for it."""
        if self.attempt(self.controller.submit, call) and self.controller.pending:
            self.reject()

    def _wait(self) -> None:
        kind = next(kind for kind in self.session.rules.actions.values() if issubclass(kind, PassTime))
        self._submit(kind(amount=self.days.value(), unit="days").call())

    def _fill_care(self, menu: QMenu) -> None:
        table, kind = self.session.table, self.session.rules.actions[_CARE]
        hurt = [
            who
            for who in self._chosen or self._members
            if table.has(who) and rest.outlook(table, table.get(who))
        ]
        if not hurt:
            menu.addAction("None of them is both hurt and in this encounter").setEnabled(False)
            return
        for level, title in fields_of(kind)["level"].fixed:
            call = for_each(Call(verb=_CARE, values={"level": level}), hurt)
            add_item(menu, title, partial(self._submit, call))

    @property
    def _chosen(self) -> list[Id]:
        return [self._members[index.row()] for index in self.list.selectionModel().selectedRows()]

    def refresh(self) -> None:
        rows = cast_rows(self.session.table)
        self._members = list(rows)
        self.list.present(list(rows.values()))
        self._enable()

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
