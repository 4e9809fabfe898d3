"""The five wound levels."""

from tracker.core.combat import bookkeeping
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.wording import count
from tracker.rules.squad.model.combatant import DEAD, LEVELS, Person
from tracker.rules.squad.model.table import Game


def penalty(table: Game, level: int) -> int:
    return table.chart("wounds").named(LEVELS[level]).whole("Tests")


def penalty_terms(table: Game, sheet: Person) -> list[Term]:
    value = penalty(table, sheet.wounds)
    return [Term(sheet.level, value)] if value else []


def difficulty(table: Game, patient: Person) -> int:
    return table.chart("wounds").named(patient.level).whole("To heal, beat")


def change(table: Game, who: Id, by: int) -> None:
    """Add wounds, or take them away, within a log entry that names them. Every wound lands here."""
    sheet = table.get(who)
    now = min(DEAD, max(0, sheet.wounds + by))
    by_hand = f"{sheet.ref} is to {'rub out' if by < 0 else 'mark'} {count(abs(by), 'wound')}"
    if bookkeeping.record(table, who, or_tell=by_hand if by else "", wounds=now):
        limit = "" if now == sheet.wounds + by else ", which is as far as they go"
        table.step(sheet.ref, text=f"wounds {sheet.wounds} → {now}{limit}", about=who)
        table.announce(f"{'still' if now == sheet.wounds else 'now'} {LEVELS[now].lower()}")
