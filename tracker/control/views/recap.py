"""Where a fight was left, for a GM who comes back to it."""

from tracker.control.campaign import cast
from tracker.core.combat import overview
from tracker.core.engine.table import AnyTable, Table
from tracker.core.text.wording import listed

_MOST_NAMED = 8


def _some(words: list[str]) -> str:
    more = len(words) - _MOST_NAMED
    return "; ".join(words[:_MOST_NAMED]) + (f"; and {more} more" if more > 0 else "")


def recap(table: AnyTable) -> list[tuple[str, str]]:
    """Headings with their text; nothing for a fight that has not started and has no note."""
    encounter, lines = table.encounter, []
    if encounter.clock.started:
        acting = listed(table.get(who).name for who in encounter.slot.members) if encounter.slot else "Nobody"
        hurt, effects, owed = [], [], []
        for c in table.everyone():
            row = table.rules.presenter.row(table, c.id)
            unhurt = table.rules.presenter.row(_healed(table, c.id), c.id).health
            if state := overview.why_out(table, c.id) or (row.health if row.health != unhurt else ""):
                hurt.append(f"{c.name} ({state.lower()})")
            if c.conditions and not table.out(c.id):
                effects.append(
                    f"{c.name}: {listed(overview.condition_chip(table, k).text for k in c.conditions)}"
                )
            owed += [f"{c.name}: {each.label.lower()}" for each in c.owed]
        lines = [
            ("Turn", f"{table.rules.turns.round_word} {encounter.clock.round}, {acting} to act"),
            ("Hurt", _some(hurt)),
            ("Running", _some([*effects, *overview.hazards(table)])),
            ("Owed", _some(owed)),
        ]
    return [
        (title, encounter.named(text)) for title, text in (*lines, ("Your note", encounter.notes)) if text
    ]


def _healed(table: AnyTable, who: str) -> AnyTable:
    spare: AnyTable = Table(table.rules, table.campaign)
    spare.put(cast.restored(table, table.get(who), "heal", "repair"))
    return spare
