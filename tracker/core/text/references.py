"""References: marks that stand for a combatant's name in any text that a rule writes.

A rename therefore reaches old log entries, and the players' screen can tell whom an entry is about.
"""

import re
from collections.abc import Callable

_REFERENCE = re.compile(r"⟦([^⟦⟧]+)⟧")


def ref(who: str) -> str:
    return f"⟦{who}⟧"


def mentioned(text: str) -> list[str]:
    return _REFERENCE.findall(text)


def with_names(text: str, name_of: Callable[[str], str | None]) -> str:
    return _REFERENCE.sub(lambda found: name_of(found[1]) or found[0], text)
