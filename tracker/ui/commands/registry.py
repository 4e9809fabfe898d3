"""Commands as data, and the registry that menus, keys, the sheet of keys and the command bar all read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from tracker.storage.user.preferences import Preferences
from tracker.ui.commands.files import Files
from tracker.ui.keys import Keys, standard_keys
from tracker.ui.phones.switch import Phones
from tracker.ui.players.display import PlayersDisplay
from tracker.ui.session import Session
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.workspace import Workspace

# What macOS moves to the application's menu. Without a role for each item, it guesses from the titles.
_MAC_ROLES = {"quit": QAction.MenuRole.QuitRole, "about": QAction.MenuRole.AboutRole}


@dataclass
class Context:
    """All that a command may use."""

    window: QWidget
    preferences: Preferences
    files: Files
    registry: "Registry"
    restyle: Callable[[], None]
    players_display: PlayersDisplay
    phones: Phones
    open_workspace: Workspace | None = None

    @property
    def workspace(self) -> Workspace:
        """For commands that need a campaign, which are disabled without one."""
        assert self.open_workspace is not None
        return self.open_workspace

    @property
    def session(self) -> Session:
        return self.workspace.session


@dataclass(frozen=True)
class Command:
    name: str
    """The GM's own keys are saved under this name, so it never changes."""
    title: str
    run: Callable[[Context], object]
    key: str | QKeySequence.StandardKey = ""
    needs_campaign: bool = True
    repeats: bool = False
    """Whether holding its key down runs it again."""
    also: str = ""
    """Other words by which the command bar finds it."""
    shows_sheets: bool = False
    """True if it is refused while each side may read only its own."""
    behind_curtain: bool = False
    """True if it works while the curtain is drawn, as all do that need no campaign."""

    @property
    def default_keys(self) -> list[QKeySequence]:
        if isinstance(self.key, str):
            return [QKeySequence(self.key)]
        return standard_keys(self.key)


@dataclass(frozen=True)
class Changing:
    """Items of a menu that are made afresh each time that it opens."""

    fill: Callable[[Context, QMenu], None]


@dataclass(frozen=True)
class Menu:
    title: str
    items: Sequence["Command | Changing | Menu | None"]


SEPARATOR = None


def opens(dialog: Callable[[Workspace, Session], Dialog]) -> Callable[[Context], None]:
    """The `run` of a command that only opens a dialog."""
    return lambda context: dialog(context.workspace, context.session).open()


class Registry:
    """Every command and its `QAction`, by name. It also binds the keys of the rule set's actions."""

    def __init__(self, window: QWidget, keys: Keys) -> None:
        self._window, self.keys = window, keys
        self.commands: dict[str, Command] = {}
        self.actions: dict[str, QAction] = {}
        self._rule_actions: list[QAction] = []

    def add(self, command: Command, context: Context) -> None:
        action = QAction(command.title, self._window)
        action.setMenuRole(_MAC_ROLES.get(command.name, QAction.MenuRole.NoRole))
        action.setAutoRepeat(command.repeats)
        action.triggered.connect(lambda: _run(command, context))
        self._window.addAction(action)
        self.commands[command.name], self.actions[command.name] = command, action

    def key_of(self, name: str) -> str:
        return self.actions[name].shortcut().toString(QKeySequence.SequenceFormat.NativeText)

    def bind_keys(self, session: Session | None) -> None:
        changed = self.keys.changed
        for name, command in self.commands.items():
            # A key that the GM has given to something else stays theirs, even if a later version wants it.
            usual = [key for key in command.default_keys if key.toString() not in changed.values()]
            keys = [QKeySequence(changed[name])] if name in changed else usual
            self.actions[name].setShortcuts(keys)
            self.actions[name].setEnabled(session is not None or not command.needs_campaign)
        for old in self._rule_actions:
            self._window.removeAction(old)
            old.deleteLater()
        self._rule_actions = []
        if session:
            self._bind_rule_actions(session)

    def _bind_rule_actions(self, session: Session) -> None:
        """Where a command and a rule set's action have the same key, the command keeps it."""
        taken = {key.toString() for action in self.actions.values() for key in action.shortcuts()}
        verbs_by_key: dict[str, list[str]] = {}
        for kind in session.rules.actions.values():
            verbs_by_key.setdefault(self.keys.of(kind), []).append(kind.verb)
        for key, verbs in verbs_by_key.items():
            if key and key not in taken:
                action = QAction(self._window, shortcut=QKeySequence(key), autoRepeat=False)
                action.triggered.connect(partial(session.arm_first, verbs))
                self._window.addAction(action)
                self._rule_actions.append(action)


def _run(command: Command, context: Context) -> None:
    if not command.needs_campaign:
        command.run(context)
    elif command.shows_sheets and context.session.seals.sheets_closed:
        context.session.noticed.emit(
            "That would show the other side's sheets, which are closed for this fight."
        )
    elif command.behind_curtain or not context.session.seals.covered:
        context.session.attempt(command.run, context)
