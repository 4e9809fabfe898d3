"""The menu bar, and the keys of its items and of the rule set's actions."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from tracker.core.engine.action import Shown
from tracker.storage.campaign import samples
from tracker.storage.folders import APP_NAME
from tracker.ui.commands import fight_commands, view_menu
from tracker.ui.commands.campaign_menu import PrepareMenus
from tracker.ui.panels import action_menus
from tracker.ui.widgets.basics import add_item, live_menu
from tracker.ui.workspace import Workspace

if TYPE_CHECKING:
    from tracker.ui.app.window import Window

Key = str | QKeySequence.StandardKey
_Standard = QKeySequence.StandardKey


class Menus:
    """`commands` has every fixed menu item by name; the command bar and the sheet of keys read it."""

    def __init__(self, window: "Window") -> None:
        self._window = window
        self.commands: dict[str, QAction] = {}
        self.default_keys: dict[str, str] = {}
        self._standard: dict[str, list[QKeySequence]] = {}
        self._in_a_fight: list[QAction] = []
        self._action_keys: list[QShortcut] = []
        bar = window.top_bar.menus
        self.prepare = PrepareMenus(self, window)
        self._add_file_menu(bar.addMenu("&File"))
        fight_commands.add_edit_menu(self, bar.addMenu("&Edit"), window)
        self.prepare.fill_campaign_menu(bar.addMenu("&Campaign"))
        fight = fight_commands.for_fight_menu(self, window)
        on_map = [*fight_commands.for_map_menu(self), *self.prepare.for_map_menu()]
        live_menu(bar.addMenu("F&ight"), partial(self._fill_actions, fight, ("fight", "tool")))
        live_menu(bar.addMenu("&Map"), partial(self._fill_actions, on_map, ("map",)))
        self.view = view_menu.ViewMenu(self, bar.addMenu("&View"), window)
        self._add_help_menu(bar.addMenu("&Help"))
        self.bind_keys()

    def add(
        self, menu: QMenu | None, name: str, title: str, run: Callable[[], Any], key: Key = ""
    ) -> QAction:
        command = self.commands[name] = QAction(title, self._window)
        self._standard[name] = [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        self.default_keys[name] = next((each.toString() for each in self._standard[name]), "")
        # Otherwise macOS guesses from the title which items belong in the application's menu.
        command.setMenuRole(QAction.MenuRole.NoRole)
        command.setAutoRepeat(name in ("undo", "redo"))
        command.triggered.connect(lambda: run())
        self._window.addAction(command)
        if menu:
            menu.addAction(command)
        return command

    def add_for_fight(
        self, menu: QMenu | None, name: str, title: str, run: Callable[[Workspace], Any], key: Key = ""
    ) -> QAction:
        """One that needs an open campaign."""
        command = self.add(
            menu, name, title, lambda: self._window.workspace and run(self._window.workspace), key
        )
        self._in_a_fight.append(command)
        return command

    def bind_keys(self) -> None:
        """A key that a menu item has is not also an action's."""
        window, changed = self._window, self._window.keys.changed
        for name, command in self.commands.items():
            command.setShortcuts([QKeySequence(changed[name])] if name in changed else self._standard[name])
        for old in self._action_keys:
            old.setEnabled(False)
            old.deleteLater()
        self._action_keys = []
        if session := window.session:
            taken = {
                "",
                *(key.toString() for command in self.commands.values() for key in command.shortcuts()),
            }
            rebound = any(name.startswith("action ") for name in changed)
            verbs: dict[str, list[str]] = {}
            for kind in (session.rules.actions if rebound else session.rules.first_actions).values():
                verbs.setdefault(window.keys.of(kind), []).append(kind.verb)
            for key in verbs.keys() - taken:
                press = partial(action_menus.press_key, session, verbs[key])
                self._action_keys.append(QShortcut(QKeySequence(key), window, press, autoRepeat=False))
        for command in self._in_a_fight:
            command.setEnabled(session is not None)

    def refresh(self) -> None:
        # Space must reach a form's tick boxes.
        if session := self._window.session:
            self.commands["next"].setEnabled(not (session.draft or session.controller.pending))

    def key_of(self, name: str) -> str:
        return self.commands[name].shortcut().toString(QKeySequence.SequenceFormat.NativeText)

    def findable(self) -> Iterator[tuple[str, str, Callable[[], Any] | None]]:
        """Each item's title, its key, and what it does unless it is greyed out."""
        for name, command in self.commands.items():
            run = command.trigger if command.isEnabled() else None
            yield command.text().rstrip("…"), self.key_of(name), run
        for title, choose in (*self.view.choices(), *self._samples("Open the sample: ")):
            yield title, "", choose

    def _add_file_menu(self, file: QMenu) -> None:
        files = self._window.files
        self.add(file, "new", "New campaign…", files.ask_new, _Standard.New)
        self.add(file, "open", "Open…", files.ask_open, _Standard.Open)
        live_menu(file.addMenu("Open recent"), self._fill_recent)
        live_menu(file.addMenu("Open a sample"), self._fill_samples)
        self.add_for_fight(file, "save as", "Save as…", lambda _: files.ask_save_as(), "Ctrl+Shift+S")
        self.add_for_fight(file, "backups", "Backups…", _open_backups)
        file.addSeparator()
        self.prepare.fill_file_menu(file)
        file.addSeparator()
        self.add(file, "quit", "Quit", self._window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _add_help_menu(self, menu: QMenu) -> None:
        self.add(menu, "manual", "Manual", partial(_open_manual, self._window), "F1")
        self.add(menu, "keys", "Keys…", partial(_open_keys, self._window), "?")
        self.add(menu, "error log", "Open the error log", _open_error_log)
        about = self.add(menu, "about", f"About {APP_NAME}", partial(_open_about, self._window))
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _fill_recent(self, menu: QMenu) -> None:
        files = self._window.files
        for path in self._window.preferences.recent:
            add_item(menu, path.stem, partial(files.attempt, "Open", files.open, path), help=str(path))
        if menu.isEmpty():
            menu.addAction("Nothing yet").setEnabled(False)

    def _samples(self, before: str = "") -> Iterator[tuple[str, Callable[[], Any]]]:
        for name in samples.sample_names():
            yield before + name.replace("/", ": ").capitalize(), partial(self._window.files.sample, name)

    def _fill_samples(self, menu: QMenu) -> None:
        for title, run in self._samples():
            add_item(menu, title, run)

    def _fill_actions(self, fixed: list[QAction], shown: tuple[Shown, ...], menu: QMenu) -> None:
        menu.addActions(fixed)
        if session := self._window.session:
            kinds = (k for k in action_menus.offered(session, None, *shown) if k.verb not in self.commands)
            action_menus.add_actions(menu, session, kinds)


def _open_backups(space: Workspace) -> None:
    from tracker.ui.dialogs.backups import BackupsDialog

    BackupsDialog(space, space.session).open()


def _open_keys(window: "Window") -> None:
    from tracker.ui.dialogs.shortcuts import ShortcutsDialog

    ShortcutsDialog(window).open()


def _open_manual(window: "Window") -> None:
    from tracker.ui.help.manual import open_manual

    open_manual(window)


def _open_about(window: "Window") -> None:
    from tracker.ui.help.about import About

    About(window).open()


def _open_error_log() -> None:
    from tracker.ui.app.error_report import open_log

    open_log()
