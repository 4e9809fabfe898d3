"""The actions that start-up does not need, in the order of the menus."""

from tracker.core.action import Action
from tracker.rules.cinematic import athletics, chrome, drugs, nerve, notice
from tracker.rules.cinematic.close import moves, scrum
from tracker.rules.cinematic.gunplay import flames, jams, lanes, spread, two_weapons
from tracker.rules.cinematic.vehicles import actions

_CHAPTERS = (
    two_weapons,
    spread,
    lanes,
    flames,
    jams,
    drugs,
    chrome,
    moves,
    scrum,
    nerve,
    athletics,
    notice,
    actions,
)
ACTIONS: list[type[Action]] = [action for chapter in _CHAPTERS for action in chapter.ACTIONS]
