"""Which key does what. The GM's own choices are kept with the preferences."""

from PySide6.QtGui import QKeySequence

from tracker.core.engine.action import Action
from tracker.storage.user.preferences import Preferences


def name_of(kind: type[Action]) -> str:
    """The name that an action's key is saved under. A menu command's is saved under its own name."""
    return f"action {kind.verb}"


def standard_keys(key: QKeySequence.StandardKey) -> list[QKeySequence]:
    """This desktop's own. Redo also gets Ctrl+Y, which GMs expect and Qt leaves out on Linux."""
    keys = QKeySequence.keyBindings(key)
    if key == QKeySequence.StandardKey.Redo and QKeySequence("Ctrl+Y") not in keys:
        keys.append(QKeySequence("Ctrl+Y"))
    return keys


class Keys:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    @property
    def changed(self) -> dict[str, str]:
        return {name: key for name, key in self._preferences.get("keys", {}).items() if isinstance(key, str)}

    def of(self, kind: type[Action]) -> str:
        return self.changed.get(name_of(kind), kind.key)

    def change(self, keys: dict[str, str]) -> None:
        self._preferences.set("keys", keys)
