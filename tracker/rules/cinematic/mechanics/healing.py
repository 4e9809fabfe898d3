"""Wounds coming off the track, and how many a day's care takes off."""

from tracker.core.combat import rest
from tracker.rules.cinematic.mechanics import stats
from tracker.rules.cinematic.model.combatant import Care, Person
from tracker.rules.cinematic.model.conditions import STABLE
from tracker.rules.cinematic.model.table import Game


def per_day(table: Game, care: Care) -> float:
    """The wounds healed in a day. Drugs and a clinic add nothing without care."""
    base = rest.rate(table, care.level)
    extras = [name for name, has in (("drugs", care.drugs), ("clinic", care.clinic)) if has]
    return base + sum(rest.rate(table, name) for name in extras) if base else 0


def down_to(table: Game, sheet: Person, wounds: int) -> Person:
    """The sheet healed to that many wounds, taken from the worst locations first."""
    at = dict(sheet.damage_at)
    for _ in range(sum(at.values()) - wounds):
        at[max(at, key=at.__getitem__)] -= 1
    healed = sheet.but(wounds=wounds, damage_at={location: n for location, n in at.items() if n})
    if stats.level_at(table, wounds).death is None:
        healed = healed.but(conditions=[c for c in healed.conditions if c.name != STABLE])
    return healed if wounds else healed.but(care=Care(), mending=0)


def rested(table: Game, sheet: Person, days: float) -> Person:
    rate = per_day(table, sheet.care)
    if not (sheet.wounds and rate):
        return sheet
    wounds, mending = rest.mend(sheet, sheet.wounds, rate, days)
    return down_to(table, sheet, wounds).but(mending=mending)
