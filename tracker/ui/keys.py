"""Which key does what. The GM's own choices are kept with the preferences."""

from tracker.core.engine.action import Action
from tracker.storage.user.preferences import Preferences


class Keys:
    """A menu command goes by its name, and a rule set's action by "action" and its verb."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    @property
    def changed(self) -> dict[str, str]:
        return {name: key for name, key in self._preferences.get("keys", {}).items() if isinstance(key, str)}

    def of(self, kind: type[Action]) -> str:
        return self.changed.get(f"action {kind.verb}", kind.key)

    def change(self, keys: dict[str, str]) -> None:
        self._preferences.set("keys", keys)
