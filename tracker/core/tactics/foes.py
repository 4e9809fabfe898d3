"""Whom someone knows of, and whom a blast would catch."""

from tracker.core.combat import sides
from tracker.core.combat.ranges import known_range
from tracker.core.engine.table import AnyTable
from tracker.core.state.model import Id

_ARMS_REACH_METRES = 3
_SAFE_RADII = 2
"""Friends must be this many radii from a blast, because a throw may go astray."""


def known_foes(table: AnyTable, who: Id) -> list[Id]:
    """The other sides' fighters and manned vehicles, but nobody hidden. The most pressing comes first."""
    sheet = table.get(who)
    fighters = [c for c in table.everyone() if c.arrives is None and sides.can_fight(table, c)]
    foes = [c.id for c in fighters if c.side != sheet.side and not c.hidden]
    if not foes:
        # Those who will soon be up again are left alone until nobody else is a threat.
        others = (c for c in table.fighting() if c.side != sheet.side and not c.hidden)
        foes = [c.id for c in others if sides.still_in(table, c)]
    for craft in dict.fromkeys(table.get(foe).aboard for foe in foes):
        if (
            craft
            and craft != sheet.aboard
            and table.has(craft)
            and craft not in foes
            and not table.out(craft)
        ):
            foes.append(craft)
    if not foes:
        return []
    # Where ranges are unknown or equal, each of a side starts from a different foe.
    start = sum(c.side == sheet.side and c.id < who for c in fighters) % len(foes)
    centre = ward_of(table, who) or who
    return sorted(foes[start:] + foes[:start], key=lambda foe: known_range(table, centre, foe) or 0)


def ward_of(table: AnyTable, who: Id) -> Id | None:
    """Whom they guard, for as long as that one is in the encounter."""
    sheet = table.get(who)
    return sheet.guarding if sheet.stance == "guard" and table.has(sheet.guarding) else None


def last_target(table: AnyTable, who: Id) -> Id | None:
    attack = table.get(who).last_attack
    target = attack.values.get("target") if attack else None
    return target if isinstance(target, str) else None


def engaged(table: AnyTable, who: Id, foe: Id) -> bool:
    """Whether they are known to be within arm's reach."""
    distance = known_range(table, who, foe)
    return distance is not None and distance <= table.rules.map.from_metres(_ARMS_REACH_METRES)


def caught_in_blast(table: AnyTable, who: Id, foe: Id, radius: float) -> int:
    """How many foes a blast on this one catches. It is 0 if a friend is known to be near."""
    side, caught = table.get(who).side, 0
    for other in table.everyone():
        distance = 0 if other.id == foe else known_range(table, foe, other.id)
        if distance is None or other.arrives is not None:
            continue
        if other.side == side and distance <= radius * _SAFE_RADII:
            return 0
        caught += other.side != side and distance <= radius and not (other.hidden or table.out(other.id))
    return caught
