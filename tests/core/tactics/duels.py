"""Even fights between sheets that have nothing filled in."""

from tests import chance
from tests.fight import Fight
from tracker.control.forecast import fights
from tracker.core.combat import sides
from tracker.core.engine.table import Table
from tracker.rules.registry import rule_set

MAPS = {"cinematic": "zones 2x1", "zones": "zones 2x1", "tactical": "zones 2x1", "gunfight": "grid 10x7"}
SPOTS = {
    "cinematic": lambda n: ((3, 1.5 + 2 * n), (15, 1.5 + 2 * n)),
    "zones": lambda n: ((3, 1.5 + 2 * n), (15, 1.5 + 2 * n)),
    "tactical": lambda n: ((10, 5 + 6 * n), (49, 5 + 6 * n)),
    "gunfight": lambda n: (f"B{n + 2}", f"I{n + 2}"),
    "squad": lambda n: (f"C{n + 4}", f"H{n + 4}"),
}


def mirror(rules, each):
    """Blue and Red, that many a side, facing each other."""
    fight = Fight(rules)
    fight.do(*filter(None, [MAPS.get(rules)]))
    for n in range(each):
        for side, spot in zip(("Blue", "Red"), SPOTS[rules](n), strict=True):
            where = spot if isinstance(spot, str) else "{},{}".format(*spot)
            fight.add(f"{side} {n + 1}", side=side)
            fight.do(f"{side} {n + 1} place {where}")
    return fight


def openings(name):
    """Every test situation that has two sides."""
    rules = rule_set(name)
    contested = (c for c in chance.starting_points(name) if len(sides.standing(Table(rules, c)).fighting) > 1)
    return [fights.starting_point(rules, campaign) for campaign in contested]


def endings(fight, count, seed=1):
    rules = fight.controller.rules
    start = fights.starting_point(rules, fight.controller.campaign)
    return [fights.play(rules, start, seed, number)[0] for number in range(count)]
