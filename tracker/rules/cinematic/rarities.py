"""The actions that start-up does not need, in the order of the menus."""

from tracker.core.engine.action import Action
from tracker.rules.cinematic import (
    artillery,
    athletics,
    called_saves,
    chrome,
    drugs,
    electronics,
    first_aid,
    nerve,
    notice,
)
from tracker.rules.cinematic.close import guards, moves, scrum
from tracker.rules.cinematic.downtime import errands, passing
from tracker.rules.cinematic.explosives import demolitions
from tracker.rules.cinematic.gunplay import flames, jams, lanes, spread, two_weapons
from tracker.rules.cinematic.space import habitat, radiation, weightless
from tracker.rules.cinematic.vehicles import actions, chase_actions

_CHAPTERS = (
    guards, called_saves, first_aid,
    two_weapons, spread, lanes, flames, jams, drugs, chrome, moves, scrum, nerve, athletics, notice, errands,
    demolitions, chase_actions, actions, artillery, electronics, weightless, habitat, radiation, passing,
)  # fmt: skip
ACTIONS: list[type[Action]] = [action for chapter in _CHAPTERS for action in chapter.ACTIONS]
