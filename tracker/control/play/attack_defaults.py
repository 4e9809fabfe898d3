"""What an attack takes from earlier play, so that the GM need not say it again."""

from collections.abc import Iterable

from tracker.core.engine.action import Action
from tracker.core.engine.fields import Values, fields_of
from tracker.core.engine.table import AnyTable
from tracker.core.state.model import Call, Id
from tracker.core.tactics.foes import last_target

_NOT_REPEATED = ("off", "extra", "unaware", "cover")


def last_attacks(table: AnyTable, attackers: Iterable[Id]) -> list[Call]:
    """Each attacker's last attack, without its one-off modifiers."""
    calls = []
    for who in attackers:
        if call := table.get(who).last_attack:
            dropped = (*_NOT_REPEATED, *table.rules.map.outdated(table, call))
            calls.append(call.but(values={k: v for k, v in call.values.items() if k not in dropped}))
    return calls


def likely_target(table: AnyTable, kind: type[Action], values: Values, selected: Id | None) -> Id | None:
    """The default target: the selected opponent, or else the last one that they attacked."""
    who, spec = values.get("who"), fields_of(kind).get("target")
    if not (kind.attack and who and spec and spec.pick and spec.pick.combatants):
        return None
    if "target" not in kind.asks(table, values):
        return None
    shown = selected if selected and table.get(selected).side != table.get(who).side else None
    options = dict(spec.options(table, values))
    return next(
        (c for c in (shown, last_target(table, who)) if c and c in options and not table.out(c)), None
    )


def weapon_that_suits(table: AnyTable, kind: type[Action], who: Id, in_hand: str | None) -> str | None:
    carried = (option.value for option in table.rules.presenter.weapons(table, who))
    weapons = filter(None, (in_hand, *carried))
    return next((weapon for weapon in weapons if kind.offered(table, {"who": who, "weapon": weapon})), None)
