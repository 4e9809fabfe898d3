"""Finds actions and menu items by their titles, for the command bar."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from tracker.core.engine.action import Action
from tracker.core.state.model import Id
from tracker.core.text.names import fold
from tracker.core.text.wording import listed
from tracker.ui.commands import file_menu, view_menu
from tracker.ui.commands.registry import Context
from tracker.ui.session import Session

_MOST_NAMED = 3


@dataclass(frozen=True)
class Match:
    title: str
    run: Callable[[], Any] | None = None
    """None if it is not offered just now."""
    key: str = ""
    whose: str = ""
    kind: type[Action] | None = None
    also: str = ""

    @property
    def text(self) -> str:
        return f"{self.title} ({self.whose})" if self.whose else self.title

    def is_meant(self, typed: str, command: Action) -> bool:
        """Whether the GM means this title, though the text also reads as a typed command."""
        words, title = fold(typed).split(), fold(self.title)
        if title == fold(typed):
            return True
        # One word, or a short second one, may be a whole command: `next`, `shoot o`.
        begun = len(words) > 1 and len(words[1]) > 2 and words[:2] == title.split()[:2]
        return begun and title.startswith(fold(typed)) and type(command) is not self.kind


def _draw_and_arm(session: Session, kind: type[Action], who: Id, weapon: str) -> None:
    session.draw(who, weapon)
    session.arm(kind, who)


def _ways(session: Session, kind: type[Action], command: Action | None) -> Iterator[Match]:
    """Each combatant and weapon for which the action is offered."""
    table, key, who = session.table, session.keys.of(kind), session.subject_of(kind)
    if "who" not in kind.model_fields:
        if session.offers(kind, who):
            yield Match(kind.title, partial(session.arm, kind, who), key, kind=kind)
        return
    # A command that names nobody is the actor's, wherever its menu item is.
    for each in dict.fromkeys([session.actor, who] if type(command) is kind else [who]):
        if each is None:
            continue
        name = table.get(each).name
        if session.offers(kind, each):
            yield Match(kind.title, partial(session.arm, kind, each), key, name, kind)
            continue
        for weapon, text in session.rules.presenter.weapons(table, each):
            if kind.offered(table, {"who": each, "weapon": weapon}):
                run = partial(_draw_and_arm, session, kind, each, weapon)
                yield Match(kind.title, run, "", f"{name} draws {table.encounter.named(text)}", kind)


def _menu_items(context: Context) -> Iterator[Match]:
    for name, action in context.registry.actions.items():
        run = action.trigger if action.isEnabled() else None
        also = context.registry.commands[name].also
        yield Match(action.text().rstrip("…"), run, context.registry.key_of(name), also=also)
    for title, choose in view_menu.choices(context):
        yield Match(title, choose)
    for title, choose in file_menu.sample_choices(context):
        yield Match(f"Open the sample: {title}", choose)


def find(context: Context, typed: str, command: Action | None) -> list[Match]:
    """The matching menu items and actions, best first. `command` is what the text parses as, if anything."""
    session, words = context.session, fold(typed).split()

    def fits(title: str) -> bool:
        return bool(words) and all(f" {word}" in f" {fold(title)}" for word in words)

    found = [item for item in _menu_items(context) if fits(f"{item.title} {item.also}")]
    fixed = {each.title for each in found}
    for kind in session.rules.actions.values():
        if kind.shown == "elsewhere" or kind.title in fixed:
            continue
        who = session.subject_of(kind) if "who" in kind.model_fields else None
        if fits(f"{kind.title} {session.table.get(who).name if who else ''}"):
            if ways := list(_ways(session, kind, command)):
                found += ways
            elif fits(kind.title):
                found.append(Match(kind.title, kind=kind))

    def rank(each: Match) -> tuple[bool, bool, bool, int]:
        title = fold(each.title)
        return title != fold(typed), each.run is None, not title.startswith(words[0]), len(each.title)

    return sorted(found, key=rank)


def asks_nothing(session: Session, command: Action) -> bool:
    """Whether its form would be empty, so that the command is all there is to say."""
    return not set(command.asks(session.table, dict(command))) - {"weapon"}


def why_not(session: Session, found: Match) -> str:
    kind, table = found.kind, session.table
    if kind is None:
        return f"“{found.title}” has to wait: finish or cancel the open action first."
    if "who" not in kind.model_fields:
        return f"“{kind.title}” does not apply just now. {kind.help}".strip()
    who = session.subject_of(kind)
    if who is None:
        return f"“{kind.title}” needs a combatant. Add one first."
    able = [c.name for c in table.fighting() if session.offers(kind, c.id)]
    step = "select" if kind.shown == "row" else "act as"
    instead = f" For that, {step} {listed(able, 'or')}." if 0 < len(able) <= _MOST_NAMED else ""
    return f"“{kind.title}” does not apply to {table.get(who).name} just now.{instead} {kind.help}".strip()
