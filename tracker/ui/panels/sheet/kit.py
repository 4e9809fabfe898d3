"""The kit list and the money, under every rule set's sheet."""

from functools import partial

from PySide6.QtGui import QCursor

from tracker.core.actions.gear import Equip, Get, Parting
from tracker.core.state.combatant import Combatant
from tracker.core.state.gear import KIT, money
from tracker.ui.panels import action_menus
from tracker.ui.session import Session
from tracker.ui.widgets.basics import add_item
from tracker.ui.widgets.hotspots import Tag, Tags

_TIP = "Click to give it away, drop it or use it up."


class KitTags(Tags):
    """A tag for the money and for each item. It is hidden if there are none."""

    def __init__(self, session: Session) -> None:
        super().__init__("Kit and money", self._item_clicked)
        self._session, self._who = session, ""

    def show_for(self, sheet: Combatant | None) -> None:
        self.setVisible(bool(sheet and (sheet.kit or sheet.money)))
        if sheet and (sheet.kit or sheet.money):
            self._who = sheet.id
            items = [*([money(sheet.money)] if sheet.money else []), *sheet.kit]
            tags = [
                Tag(item.label + (" (packed)" if item.data else ""), "plain", _TIP, item.name)
                for item in items
            ]
            self.present((*tags, Tag("+ kit", "info", Get.help, "")))

    def _item_clicked(self, name: str) -> None:
        session, who = self._session, self._who
        if not name:
            session.arm(Get, who)
            return
        menu = action_menus.popup(self)
        packed = any(item.name == name and item.kind != KIT for item in session.table.get(who).kit)
        for kind in session.offered(who, "row"):
            if issubclass(kind, Parting) or (kind is Equip and packed):
                add_item(menu, kind.title, partial(session.arm, kind, who, item=name), help=kind.help)
        menu.popup(QCursor.pos())
