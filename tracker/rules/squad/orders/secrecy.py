"""Whose orders and sheets the window may show, and what would break a seal."""

from tracker.core.actions.turns import Next, Start
from tracker.core.combat import turns
from tracker.core.engine.secrets import EVERYONE, SecretRules, Viewer
from tracker.core.state.model import Id
from tracker.core.text.wording import listed
from tracker.rules.squad.model.combatant import Person
from tracker.rules.squad.model.table import Game

RESOLVE = "resolve"


def revealed(table: Game) -> bool:
    """Whether all sides have sealed their orders, and the turn is waiting for its dice."""
    return table.clock.started and table.encounter.slot is None


def orders_open(table: Game) -> bool:
    return table.settings.open_orders and not table.settings.strict


def may_see(table: Game, sheet: Person) -> bool:
    """Whether their order may be shown: only the ordering side's, or before the fight the first's."""
    slot = table.encounter.slot if table.clock.started else next(iter(table.encounter.order), None)
    return orders_open(table) or revealed(table) or (slot is not None and sheet.id in slot.members)


def sheets_closed(table: Game) -> bool:
    return table.settings.strict and table.clock.started and not table.encounter.finished


def closed(table: Game, who: Id) -> bool:
    """Whether their stats and gear are kept from the side that is giving its orders."""
    return sheets_closed(table) and not table.acting(who)


def still_to_order(table: Game) -> list[str]:
    waiting = (slot for slot in table.encounter.order if slot.state == "waiting")
    return [turns.slot_name(table, slot) for slot in waiting if turns.standing(table, slot)]


def last_to_order(table: Game) -> bool:
    return not still_to_order(table)


def _progress(table: Game) -> tuple[int, int]:
    """The turn, and how many sides have sealed their orders in it."""
    return table.clock.tick, sum(slot.state == "done" for slot in table.encounter.order)


def _going_back(before: Game, after: Game) -> str:
    """The seal that an undo breaks, if any. Retyping a die goes back only to the reveal, and breaks none."""
    if revealed(after) or _progress(before) == (1, 0):
        return ""
    if revealed(before) or after.clock.tick < before.clock.tick:
        return "orders that were revealed can be changed"
    slot = after.encounter.slot
    return f"the sealed orders of {turns.slot_name(after, slot)} are reopened" if slot else ""


def _cut_short(before: Game, verb: str) -> str:
    slot = before.encounter.slot
    unsealed = still_to_order(before)
    idle = slot and any(before.get(who).order is None for who in turns.standing(before, slot))
    if slot and idle and verb == RESOLVE:
        unsealed.insert(0, turns.slot_name(before, slot))
    return f"the turn is resolved without all the orders of {listed(unsealed)}" if unsealed else ""


def _tampered(before: Game, after: Game) -> str:
    """The seal broken within one turn, if any, by showing or changing another side's order."""
    handed_over = _progress(after) > _progress(before)
    for sheet in before.fighting():
        if may_see(before, sheet) or not after.has(sheet.id):
            continue
        now = after.get(sheet.id)
        if now.order != sheet.order:
            return f"{sheet.ref}'s order is set by another side"
        if now.order and may_see(after, now) and not handed_over:
            return f"the sealed orders of {sheet.side} are shown"
    return ""


def _strictness_lost(before: Game, after: Game, verb: str) -> str:
    if not sheets_closed(after):
        return "every sheet can be read"
    # Passing the turn may stop for a fire's die, and then wound someone.
    if _progress(before) != _progress(after) or verb in (Start.verb, Next.verb, RESOLVE):
        return ""
    if before.board != after.board:
        return "the board is changed by hand"
    for sheet in before.everyone():
        if not after.has(sheet.id):
            return f"{sheet.ref} is taken off the board"
        now = after.get(sheet.id)
        if _figures(now) != _figures(sheet) or not all(item in sheet.items for item in now.items):
            return f"{sheet.ref}'s sheet or square is changed by hand"
    return ""


def _figures(sheet: Person) -> tuple[object, ...]:
    stats = sheet.strength, sheet.dexterity, sheet.intelligence
    return sheet.side, sheet.at, stats, sheet.wounds, sheet.out, sheet.conditions


class SquadSecrets(SecretRules[Game]):
    def viewer(self, table: Game) -> Viewer | None:
        slot, encounter = table.encounter.slot, table.encounter
        if orders_open(table) or not table.clock.started or encounter.finished or len(encounter.order) < 2:
            return None
        if slot is None:
            return Viewer(EVERYONE)
        return Viewer(turns.slot_name(table, slot), any(table.get(who).order for who in slot.members))

    def seal_broken(self, before: Game, after: Game, verb: str) -> str:
        if _progress(after) < _progress(before):
            reason = _going_back(before, after)
        elif revealed(after) or after.clock.tick > before.clock.tick:
            reason = "" if revealed(before) else _cut_short(before, verb)
        else:
            reason = _tampered(before, after)
        return reason or (_strictness_lost(before, after, verb) if sheets_closed(before) else "")

    def is_sealed(self, table: Game, who: Id) -> bool:
        return not may_see(table, table.get(who))

    def chosen(self, table: Game, who: Id) -> str:
        order = table.get(who).order
        return order.in_brief if order else ""

    def closes_sheets(self, table: Game) -> bool:
        return sheets_closed(table)
