"""The rule sets. Each is imported only when it is played, by a plain import that an installer can see."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from tracker.core.errors import Refusal
from tracker.core.ruleset import AnyRules
from tracker.core.state.log import listed


class Listing(NamedTuple):
    title: str
    blurb: str
    load: Callable[[], AnyRules]


def _cinematic() -> AnyRules:
    from tracker.rules.cinematic.ruleset import Cinematic

    return Cinematic()


def _zones() -> AnyRules:
    from tracker.rules.zones.ruleset import Zones

    return Zones()


def _tactical() -> AnyRules:
    from tracker.rules.tactical.ruleset import Tactical

    return Tactical()


def _gunfight() -> AnyRules:
    from tracker.rules.gunfight.ruleset import Gunfight

    return Gunfight()


def _squad() -> AnyRules:
    from tracker.rules.squad.ruleset import Squad

    return Squad()


RULE_SETS = {
    "cinematic": Listing("Cinematic", "d10 attacks, hit locations, armour that wears, vehicles", _cinematic),
    "zones": Listing("Zones", "d6 pools, stress and panic, ammunition dice, creatures", _zones),
    "tactical": Listing("Tactical", "Three actions, bonus dice, reactions, cover that wears out", _tactical),
    "gunfight": Listing("Gunfight", "A 5 ft grid, Move Pools, overwatch, AP against Ballistics", _gunfight),
    "squad": Listing("Squad", "Hidden orders on a 10 x 10 board, resolved all at once", _squad),
}
DEFAULT = "cinematic"


@cache
def rule_set(key: str) -> AnyRules:
    if key not in RULE_SETS:
        raise Refusal(f"There is no rule set called “{key}”. Choose {listed(RULE_SETS, 'or')}.")
    return RULE_SETS[key].load()
