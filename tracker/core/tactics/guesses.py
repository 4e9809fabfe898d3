"""Rough figures for ranking attacks. They decide no rule, and the odds that the GM sees do not use them."""

from functools import lru_cache

from tracker.core.dice.expression import parse


def chance(edge: float, per_point: float) -> float:
    """Of a hit, for someone who is `edge` points better than even."""
    return min(0.95, max(0.05, 0.5 + edge * per_point))


@lru_cache(maxsize=1024)
def damage_past(dice: str, armour: float) -> float:
    """The average that gets through, as if every total were as likely as any other."""
    damage = parse(dice)
    average, highest = float(damage.average), damage.highest
    lowest = 2 * average - highest
    if armour >= highest:
        return 0
    if armour <= lowest:
        return average - armour
    return (highest - armour) ** 2 / (2 * (highest - lowest))
