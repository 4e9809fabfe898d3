"""The fixed items of the Edit, Fight and Map menus."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from tracker.ui.panels import action_menus
from tracker.ui.panels.map.tools import Select
from tracker.ui.widgets.basics import live_menu
from tracker.ui.workspace import Workspace

if TYPE_CHECKING:
    from tracker.ui.app.window import Window
    from tracker.ui.commands.menus import Menus

_Standard = QKeySequence.StandardKey


def _escape(space: Workspace) -> None:
    session = space.session
    if not (session.draft or session.controller.pending or isinstance(space.map.view.tool, Select)):
        space.map.use(Select)
    session.escape()


def _take_a_hit(space: Workspace) -> None:
    if space.session.selected and not space.sheet.take_a_hit():
        action_menus.press_key(space.session, ["takes"])


def _for_selected(space: Workspace, verb: str) -> None:
    if space.session.selected and verb in space.session.rules.actions:
        action_menus.press_key(space.session, [verb])


def _selected_menu(space: Workspace) -> None:
    if who := space.session.selected:
        view = space.order.view
        action_menus.show_combatant_menu(view, space.session, who, view.mapToGlobal(view.rect().center()))


def _act_as_selected(space: Workspace) -> None:
    if space.session.selected:
        space.session.act_as(space.session.selected)


def _damage_chart(space: Workspace) -> None:
    if space.bar.odds:
        space.bar.odds.show_chart()


def _house_rules(space: Workspace) -> None:
    from tracker.ui.dialogs.house_rules import HouseRulesDialog

    HouseRulesDialog(space, space.session).open()


def _command_bar(window: "Window", space: Workspace) -> None:
    from tracker.ui.commands.command_bar import CommandBar

    CommandBar(window, space.session)


def add_edit_menu(menus: "Menus", edit: QMenu, window: "Window") -> None:
    add = menus.add_for_fight
    add(edit, "undo", "Undo", lambda w: w.session.attempt(w.session.controller.undo), _Standard.Undo)
    add(edit, "redo", "Redo", lambda w: w.session.attempt(w.session.controller.redo), _Standard.Redo)
    add(
        edit,
        "back",
        "Retype the last answer",
        lambda w: w.session.attempt(w.session.controller.back),
        "Alt+Left",
    )
    live_menu(
        edit.addMenu("Correct or take back"),
        lambda menu: window.workspace.bar.log.fill_corrections(menu) if window.workspace else None,
    )
    add(edit, "escape", "Cancel", _escape, "Esc")
    edit.addSeparator()
    add(edit, "down", "Select the next one", lambda w: w.order.view.step_selection(1), "]")
    add(edit, "up", "Select the one before", lambda w: w.order.view.step_selection(-1), "[")
    add(edit, "mark", "Mark the next one too", lambda w: w.order.view.step_selection(1, marking=True), "}")
    add(edit, "edit", "Edit the selected sheet…", lambda w: w.edit_sheet(w.session.selected or ""), "E")
    edit.addSeparator()
    add(edit, "house rules", "House rules…", _house_rules)


def for_fight_menu(menus: "Menus", window: "Window") -> list[QAction]:
    add = menus.add_for_fight
    return [
        add(None, "command", "Command bar", lambda w: _command_bar(window, w), "/"),
        add(None, "next", "Start, or next turn", lambda w: w.session.do("next"), "Space"),
        add(None, "repeat", "Repeat the last attack", lambda w: w.session.repeat_attack(), "."),
        add(None, "weapon", "Next weapon", lambda w: w.bar.actor_row.next_weapon(), "W"),
        add(None, "more", "More actions", lambda w: w.bar.actor_row.open_more(), "M"),
        add(None, "chart", "Chart of the damage", _damage_chart, "Ctrl+D"),
        add(None, "add", "Add combatants", lambda w: w.session.arm("add"), "+"),
        add(None, "hit", "Selected: take a hit", _take_a_hit, "H"),
        add(None, "condition", "Selected: condition", lambda w: _for_selected(w, "is"), "C"),
        add(None, "set initiative", "Selected: initiative", lambda w: _for_selected(w, "initiative"), "I"),
        add(
            None,
            "act as",
            "Selected: act now",
            _act_as_selected,
            "T",
        ),
        add(None, "row menu", "Selected: all the rest", _selected_menu, "O"),
    ]


def for_map_menu(menus: "Menus") -> list[QAction]:
    return [
        menus.add_for_fight(None, "fit", "Fit the map", lambda w: w.map.view.refit(), "Z"),
        menus.add_for_fight(None, "zoom in", "Zoom in", lambda w: w.map.view.zoom(1.25), _Standard.ZoomIn),
        menus.add_for_fight(None, "zoom out", "Zoom out", lambda w: w.map.view.zoom(0.8), _Standard.ZoomOut),
    ]
