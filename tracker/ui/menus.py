"""The menu bar and the keys."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from tracker.core.action import Shown
from tracker.storage import samples
from tracker.ui import action_menus
from tracker.ui.kit.basics import add_item, live_menu
from tracker.ui.map.tools import Select
from tracker.ui.workspace import Workspace

if TYPE_CHECKING:
    from tracker.ui.window import Window

_Key = QKeySequence.StandardKey


def _next(space: Workspace) -> None:
    space.session.do("next")


def _escape(space: Workspace) -> None:
    if not (
        space.session.draft or space.session.controller.pending or isinstance(space.map.view.tool, Select)
    ):
        space.map.use(Select)
    space.session.escape()


def _take_a_hit(space: Workspace) -> None:
    if not space.sheet.take_a_hit():
        action_menus.press_key(space.session, "H")


class Menus:
    """`commands` has every fixed menu item by name. A letter that none of them uses is the rule set's."""

    def __init__(self, window: "Window") -> None:
        self._window = window
        self.commands: dict[str, QAction] = {}
        self._in_a_fight: list[QAction] = []
        bar, files = window.top_bar.menus, window.files
        file, edit = bar.addMenu("&File"), bar.addMenu("&Edit")
        self.add(file, "new", "New campaign…", files.ask_new, _Key.New)
        self.add(file, "open", "Open…", files.ask_open, _Key.Open)
        live_menu(file.addMenu("Open recent"), self._fill_recent)
        live_menu(file.addMenu("Open a sample"), self._fill_samples)
        self.add_for_fight(file, "save as", "Save as…", lambda _: files.ask_save_as(), "Ctrl+Shift+S")
        file.addSeparator()
        self.add_for_fight(file, "import", "Import…", lambda _: files.ask_import(), "Ctrl+I")
        file.addSeparator()
        self.add(file, "quit", "Quit", window.close, "Ctrl+Q")
        self.add_for_fight(
            edit, "undo", "Undo", lambda w: w.session.attempt(w.session.controller.undo), _Key.Undo
        )
        self.add_for_fight(
            edit, "redo", "Redo", lambda w: w.session.attempt(w.session.controller.redo), _Key.Redo
        )
        self.add_for_fight(
            edit,
            "back",
            "Retype the last answer",
            lambda w: w.session.attempt(w.session.controller.back),
            "Alt+Left",
        )
        self.add_for_fight(edit, "escape", "Cancel", _escape, "Esc")
        edit.addSeparator()
        self.add_for_fight(
            edit, "edit", "Edit the selected sheet…", lambda w: w.edit_sheet(w.session.selected or ""), "E"
        )
        self.add_for_fight(
            edit, "down", "Select the next combatant", lambda w: w.order.view.step_selection(1), "]"
        )
        self.add_for_fight(
            edit, "up", "Select the previous combatant", lambda w: w.order.view.step_selection(-1), "["
        )
        self._fight = [
            self.add_for_fight(None, "next", "Start, or next turn", _next, "Space"),
            self.add_for_fight(None, "add", "Add combatants", lambda w: w.session.arm("add"), "+"),
            self.add_for_fight(None, "hit", "Take a hit", _take_a_hit, "H"),
            self.add_for_fight(None, "weapon", "Next weapon", lambda w: w.bar.actor_row.next_weapon(), "W"),
            self.add_for_fight(None, "more", "More actions", lambda w: w.bar.actor_row.more.showMenu(), "M"),
        ]
        self._map = [
            self.add_for_fight(None, "fit", "Fit the map", lambda w: w.map.view.refit(), "Z"),
            self.add_for_fight(None, "zoom in", "Zoom in", lambda w: w.map.view.zoom(1.25), _Key.ZoomIn),
            self.add_for_fight(None, "zoom out", "Zoom out", lambda w: w.map.view.zoom(0.8), _Key.ZoomOut),
        ]
        self._view = [self.add_for_fight(None, "reset", "Reset layout", Workspace.reset_layout)]
        live_menu(bar.addMenu("F&ight"), partial(self._fill_actions, self._fight, ("fight", "tool")))
        live_menu(bar.addMenu("&Map"), partial(self._fill_actions, self._map, ("map",)))
        live_menu(bar.addMenu("&View"), self._fill_view)
        taken = {command.shortcut().toString() for command in self.commands.values()}
        for letter in (letter for letter in ascii_uppercase if letter not in taken):
            QShortcut(QKeySequence(letter), window, partial(self._press, letter))
        self.refresh()

    def add(
        self,
        menu: QMenu | None,
        name: str,
        title: str,
        run: Callable[[], Any],
        key: str | QKeySequence.StandardKey = "",
    ) -> QAction:
        command = self.commands[name] = QAction(title, self._window)
        command.setShortcuts([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
        command.setAutoRepeat(name in ("undo", "redo"))
        command.triggered.connect(lambda: run())
        self._window.addAction(command)
        if menu:
            menu.addAction(command)
        return command

    def add_for_fight(
        self,
        menu: QMenu | None,
        name: str,
        title: str,
        run: Callable[[Workspace], Any],
        key: str | QKeySequence.StandardKey = "",
    ) -> QAction:
        """One that needs an open campaign."""
        command = self.add(
            menu, name, title, lambda: self._window.workspace and run(self._window.workspace), key
        )
        self._in_a_fight.append(command)
        return command

    def refresh(self) -> None:
        session = self._window.session
        # Space must reach a form's tick boxes.
        busy = session is not None and bool(session.draft or session.controller.pending)
        for command in self._in_a_fight:
            command.setEnabled(session is not None and not (busy and command is self.commands["next"]))

    def _press(self, letter: str) -> None:
        if self._window.session:
            action_menus.press_key(self._window.session, letter)

    def _fill_recent(self, menu: QMenu) -> None:
        files = self._window.files
        for path in self._window.preferences.recent:
            add_item(menu, path.stem, partial(files.attempt, "Open", files.open, path), help=str(path))
        if menu.isEmpty():
            menu.addAction("Nothing yet").setEnabled(False)

    def _fill_samples(self, menu: QMenu) -> None:
        for name in samples.sample_names():
            add_item(menu, name.replace("/", ": ").capitalize(), partial(self._window.files.sample, name))

    def _fill_actions(self, fixed: list[QAction], shown: tuple[Shown, ...], menu: QMenu) -> None:
        menu.addActions(fixed)
        if session := self._window.session:
            kinds = (
                kind for kind in action_menus.offered(session, None, *shown) if kind.verb not in self.commands
            )
            action_menus.add_actions(menu, session, kinds)

    def _fill_view(self, menu: QMenu) -> None:
        for name, dock in self._window.workspace.docks.items() if self._window.workspace else ():
            if name != "bar":
                menu.addAction(dock.toggleViewAction())
        menu.addSeparator()
        menu.addActions(self._view)
