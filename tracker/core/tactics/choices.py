"""What a fighter would do next, best first. The order of `plans` is the whole of their judgement."""

from collections.abc import Iterator, Sequence

from tracker.core.actions.visibility import LeaveFight
from tracker.core.engine.table import AnyTable
from tracker.core.state.model import Id
from tracker.core.tactics import foes, moves
from tracker.core.tactics.hooks import Plan
from tracker.core.text.references import ref

_WEIGHED = 3
"""How many of the nearest foes they compare."""
_FURTHER_OFF = 0.8
"""What each place further down that list leaves of an attack's worth."""
_SAME_TARGET = 1.4
_THREAT_TO_WARD = 3
_MOST_MOVES = 2


def plans(table: AnyTable, who: Id, moves_made: int) -> Iterator[Plan]:
    """The caller plays the first that is legal, and then asks again."""
    tactics, stance = table.rules.tactics, table.get(who).stance
    has_moved = moves_made > 0
    if table.out(who) or table.rules.turns.cannot_act(table, who):
        return
    if not has_moved:
        yield from moves.leave_danger(table, who)
    if not tactics.has_action(table, who):
        return
    if not (known := foes.known_foes(table, who)):
        yield from tactics.idle(table, who)
        return
    yield from tactics.first(table, who)
    if stance == "flee":
        yield from () if has_moved else _flee(table, who, known)
        return
    ward = foes.ward_of(table, who)
    if ward and not has_moved:
        yield from moves.keep_close(table, who, ward)
    roams = stance != "hold" and not ward
    attacks = _attacks(table, who, known)
    for attack in (plan for plan in attacks if not plan.last_resort):
        if roams and not has_moved and attack.target and not foes.engaged(table, who, attack.target):
            yield from moves.take_cover(table, who, attack.target)
        yield from tactics.before(table, attack)
        yield attack
    yield from tactics.rearm(table, who)
    yield from (plan for plan in attacks if plan.last_resort)
    for foe in known[:_WEIGHED] if roams and moves_made < _MOST_MOVES else ():
        yield from moves.close_in(table, who, foe)
    yield from tactics.idle(table, who)


def _in_sight(table: AnyTable, who: Id, foe: Id) -> bool:
    here, there = table.position(who), table.position(foe)
    return here is None or there is None or bool(table.rules.tactics.sees(table, here, there))


def _attacks(table: AnyTable, who: Id, known: Sequence[Id]) -> list[Plan]:
    """Those that can hurt one of the nearest foes in sight, best first."""
    found: list[Plan] = []
    ward, weighed, seen = foes.ward_of(table, who), 0, 0
    for foe in known:
        if not _in_sight(table, who, foe):
            continue
        seen += 1
        weight, why = _FURTHER_OFF**weighed, "The easiest to hurt"
        if ward and foes.last_target(table, foe) == ward:
            weight, why = _THREAT_TO_WARD, f"Attacked {ref(ward)}"
        elif foes.last_target(table, who) == foe:
            weight, why = weight * _SAME_TARGET, "The same target as before"
        elif seen == 1:
            why = "Nearest in sight" if table.measured(who, foe) is not None else "The first to hand"
        useful = [plan for plan in table.rules.tactics.attacks(table, who, foe) if plan.worth > 0]
        found += [
            plan._replace(worth=plan.worth * weight, why=plan.why or why, target=foe) for plan in useful
        ]
        weighed += bool(useful)
        if weighed == _WEIGHED:
            break
    return sorted(found, key=lambda plan: -plan.worth)


def _flee(table: AnyTable, who: Id, known: Sequence[Id]) -> Iterator[Plan]:
    """They are gone once nobody sees them, or there is no more map to run across."""
    threats = [at for foe in known if (at := table.position(foe)) and _in_sight(table, who, foe)]
    if threats:
        yield from moves.run_away(table, who, threats)
    yield Plan(LeaveFight(who=who, why="Fled"), "leave the fight", "Fleeing")
