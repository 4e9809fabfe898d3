"""The same encounter with more or fewer of one kind of opponent."""

from tracker.control.forecast.results import sides_of
from tracker.core.actions.combatants import Remove, blank_copy, enlist
from tracker.core.combat import movement, turns
from tracker.core.engine.hooks import AnyRules
from tracker.core.engine.table import AnyTable, Table
from tracker.core.state.campaign import AnyCampaign
from tracker.core.state.model import Id
from tracker.core.tactics import moves
from tracker.core.text.names import stem

_COUNTS = 5


def kinds(rules: AnyRules, start: AnyCampaign) -> dict[str, list[Id]]:
    """The opponents by their names without numbers. The commonest kind comes first."""
    table: AnyTable = Table(rules, start)
    party, found = sides_of(start.encounter)[0], dict[str, list[Id]]()
    for sheet in table.everyone():
        if sheet.side != party and rules.turns.turns_of(sheet) and not table.out(sheet.id):
            found.setdefault(stem(sheet.name), []).append(sheet.id)
    return dict(sorted(found.items(), key=lambda kind: -len(kind[1])))


def counts_around(present: int, *, others: bool) -> range:
    """The numbers of opponents to try. Zero is among them only if there are `others` to fight."""
    fewest = max(0 if others else 1, present - _COUNTS // 2)
    return range(fewest, fewest + _COUNTS)


def with_count(rules: AnyRules, start: AnyCampaign, members: list[Id], count: int) -> AnyCampaign:
    """The campaign with `count` of these members: the last are removed, or copies of the first added."""
    table: AnyTable = Table(rules, start, logged=False)
    for who in members[count:]:
        Remove(who=who).run(table)
    for index in range(count - len(members)):
        original = table.get(members[index % len(members)])
        added = enlist(table, blank_copy(table, original), numbered=True)
        if at := table.position(original.id):
            taken = [sheet.at for sheet in table.everyone()]
            free = (spot for spot in moves.spots_near(table, added, at) if spot not in taken)
            movement.put_down(table, added, next((spot for spot in free if table.space.sight(at, spot)), at))
    turns.sync_slots(table)
    return table.result()
