"""The hooks for a game whose sides keep secrets from each other at one laptop."""

from typing import Generic, NamedTuple, TypeVar

from tracker.core.state.model import Id

T = TypeVar("T")
EVERYONE = ""


class Viewer(NamedTuple):
    """Whom the window is meant for."""

    side: str
    """EVERYONE while secrets are being revealed."""
    has_secrets: bool = False
    """True once the window shows something that the other sides must not see."""


class SecretRules(Generic[T]):
    """The defaults are for a game with no secrets between sides."""

    def viewer(self, table: T) -> Viewer | None:
        """None if anyone may look at any time. A curtain is drawn whenever the side changes."""
        return None

    def seal_broken(self, before: T, after: T, verb: str) -> str:
        """How this change shows or alters what was sealed, completing "If you go on, ..."; else empty.

        Every change to an encounter is checked, undo included. `verb` is that of the latest action.
        """
        return ""

    def is_sealed(self, table: T, who: Id) -> bool:
        """Whether their choices, such as the weapon picked, are hidden from the viewer."""
        return False

    def chosen(self, table: T, who: Id) -> str:
        """What they have chosen in secret, for their own side's eyes."""
        return ""

    def closes_sheets(self, table: T) -> bool:
        """Whether a side may read only its own sheets."""
        return False
