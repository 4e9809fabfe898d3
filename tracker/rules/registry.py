"""The rule sets. Each is imported only when it is played, by a plain import that an installer can see."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from tracker.core.engine.hooks import AnyRules
from tracker.core.errors import Refusal
from tracker.core.text.wording import listed


class Listing(NamedTuple):
    title: str
    blurb: str
    load: Callable[[], AnyRules]


def _cinematic() -> AnyRules:
    from tracker.rules.cinematic.ruleset import RULES

    return RULES


def _zones() -> AnyRules:
    from tracker.rules.zones.ruleset import RULES

    return RULES


def _tactical() -> AnyRules:
    from tracker.rules.tactical.ruleset import RULES

    return RULES


def _gunfight() -> AnyRules:
    from tracker.rules.gunfight.ruleset import RULES

    return RULES


def _squad() -> AnyRules:
    from tracker.rules.squad.ruleset import RULES

    return RULES


RULE_SETS = {
    "cinematic": Listing("Cinematic", "For Cyberpunk 2020: d10 attacks, hit locations, vehicles", _cinematic),
    "zones": Listing("Zones", "For the Alien RPG: d6 pools, stress and panic, creatures", _zones),
    "tactical": Listing("Tactical", "Three actions, bonus dice, reactions, cover that wears out", _tactical),
    "gunfight": Listing("Gunfight", "For Stormchasers: a 5 ft grid, Move Pools, overwatch", _gunfight),
    "squad": Listing("Squad", "For Desant: hidden orders on a 10 x 10 board", _squad),
}
DEFAULT = "cinematic"


@cache
def rule_set(key: str) -> AnyRules:
    if key not in RULE_SETS:
        raise Refusal(f"There is no rule set called “{key}”. Choose {listed(RULE_SETS, 'or')}.")
    return RULE_SETS[key].load()
