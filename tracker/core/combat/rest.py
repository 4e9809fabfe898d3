"""Healing with time. How fast is each rule set's own; the arithmetic and the report are shared."""

import math

from tracker.core.engine.table import AnyTable
from tracker.core.state.combatant import Combatant
from tracker.core.text.wording import count

MINUTES_IN = {"minutes": 1, "hours": 60, "days": 1440, "weeks": 10_080, "months": 43_200}
_SLACK = 1e-6
"""So that three thirds of a day make a whole one."""


def mend(sheet: Combatant, harm: int, per_day: float, days: float) -> tuple[int, float]:
    """The harm that is left after that long, and their `mending`."""
    progress = sheet.mending + max(0, per_day) * days
    healed = math.floor(progress + _SLACK)
    return (0, 0) if healed >= harm else (harm - healed, max(0, progress - healed))


def days_to_mend(sheet: Combatant, harm: int, per_day: float) -> float:
    if not harm:
        return 0
    return (harm - sheet.mending) / per_day if per_day > 0 else math.inf


def rate(table: AnyTable, name: str) -> float:
    """From the rule set's table of rest."""
    return max(0, table.chart("rest").named(name).number("In a day"))


def is_lost(table: AnyTable, sheet: Combatant) -> bool:
    return (sheet.out or table.rules.sheets.out(sheet)).casefold() in ("dead", "destroyed", "wrecked")


def _in_words(days: float) -> str:
    minutes = math.ceil(days * MINUTES_IN["days"] - _SLACK)
    if minutes <= 120:
        return count(minutes, "minute")
    if minutes < MINUTES_IN["days"]:
        return count(math.ceil(minutes / 60), "hour")
    return count(math.ceil(days - _SLACK), "day")


def outlook(table: AnyTable, sheet: Combatant) -> str:
    """When they will be fit, as in "fit in 4 days". Empty if there is nothing that time could heal."""
    rules = table.rules.sheets
    if is_lost(table, sheet):
        return ""
    if rules.dying(table, sheet):
        return "dying"
    days = rules.days_to_heal(table, sheet)
    if days == math.inf:
        return "not healing without care"
    return f"fit in {_in_words(days)}" if days else ""


def resting(table: AnyTable) -> list[Combatant]:
    """Everyone here, and those of the cast who are elsewhere."""
    return [*table.everyone(), *(c for c in table.campaign.cast.values() if not table.has(c.id))]


def put(table: AnyTable, sheet: Combatant) -> None:
    if table.has(sheet.id):
        table.put(sheet)
    else:
        table.campaign = table.campaign.model_copy(update={"cast": {**table.campaign.cast, sheet.id: sheet}})


def after(table: AnyTable, sheet: Combatant, days: float) -> Combatant:
    rules = table.rules.sheets
    if is_lost(table, sheet) or rules.dying(table, sheet):
        return sheet
    rested: Combatant = rules.rested(table, sheet, days)
    return rested


def pass_days(table: AnyTable, days: float) -> None:
    """Within the log entry that says how long it was."""
    for sheet in resting(table):
        rested = after(table, sheet, days)
        if rested != sheet:
            put(table, rested)
            name, when = sheet.ref if table.has(sheet.id) else sheet.name, outlook(table, rested) or "fit"
            before, now = (table.rules.presenter.readings(table, each)[0].text for each in (sheet, rested))
            table.step(name, text=f"{now}, {when}" if before == now else f"{before} → {now}, {when}")
            if sheet.player:
                table.announce(f"{name} {when}")
