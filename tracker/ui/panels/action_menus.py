"""Menus made from the rule set's list of actions."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from tracker.core.engine.action import Action
from tracker.core.state.model import Id
from tracker.ui.session import Session
from tracker.ui.widgets.basics import add_item, caption

_MOST_UNNESTED = 22


def _grouped(kinds: Iterable[type[Action]]) -> dict[str, list[type[Action]]]:
    groups: dict[str, list[type[Action]]] = {}
    for kind in kinds:
        groups.setdefault(kind.group, []).append(kind)
    return groups


def _too_long(groups: dict[str, list[type[Action]]]) -> bool:
    return len(groups) > 1 and sum(map(len, groups.values())) > _MOST_UNNESTED


def _add_items(menu: QMenu, session: Session, kinds: Iterable[type[Action]], who: Id | None) -> None:
    menu.setToolTipsVisible(True)
    for kind in kinds:
        add_item(menu, kind.title, partial(session.arm, kind, who), key=session.keys.of(kind), help=kind.help)


def add_actions(menu: QMenu, session: Session, kinds: Iterable[type[Action]], who: Id | None = None) -> None:
    """Groups are set apart by lines, or become submenus when there are many."""
    groups = _grouped(kinds)
    nested = _too_long(groups)
    for group, members in groups.items():
        if not nested:
            menu.addSeparator()
        _add_items(
            menu.addMenu(caption(group)) if nested and len(members) > 1 else menu, session, members, who
        )


def add_more(menu: QMenu, session: Session, who: Id | None) -> None:
    """Fills the More menu. An empty submenu stays, disabled, so that the others never move."""
    groups = _grouped(kind for kind in session.rules.actions.values() if kind.shown == "more")
    nested = _too_long(groups)
    for group, members in groups.items():
        kinds = [kind for kind in members if session.offers(kind, who)]
        if nested:
            _add_items(submenu := menu.addMenu(caption(group)), session, kinds, who)
            submenu.setEnabled(bool(kinds))
        else:
            menu.addSeparator()
            _add_items(menu, session, kinds, who)


def fill_combatant_menu(menu: QMenu, session: Session, who: Id) -> None:
    if not session.seals.may_read(who):
        menu.addAction("Their sheet is closed").setEnabled(False)
        return
    if who != session.actor:
        add_item(menu, f"Act as {session.table.get(who).name}", partial(session.act_as, who))
    add_item(menu, "Edit the sheet", partial(session.edit_wanted.emit, who))
    add_actions(menu, session, session.offered(who, "row"), who)


def popup(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setToolTipsVisible(True)
    return menu


def show_combatant_menu(parent: QWidget, session: Session, who: Id, at: QPoint) -> None:
    fill_combatant_menu(menu := popup(parent), session, who)
    menu.popup(at)
