"""The actions that start-up does not need, in the order of the menus."""

from tracker.core.engine.action import Action
from tracker.rules.cinematic import nerve
from tracker.rules.cinematic.actions import cyberware as chrome
from tracker.rules.cinematic.actions import drugs, notice
from tracker.rules.cinematic.actions import medical as first_aid
from tracker.rules.cinematic.actions import movement as athletics
from tracker.rules.cinematic.actions import saves as called_saves
from tracker.rules.cinematic.close_combat import guards, moves
from tracker.rules.cinematic.close_combat import positions as scrum
from tracker.rules.cinematic.downtime import checks as errands
from tracker.rules.cinematic.downtime import waiting as passing
from tracker.rules.cinematic.explosives import artillery, demolitions
from tracker.rules.cinematic.gunplay import flames, jams, lanes, spread, two_weapons
from tracker.rules.cinematic.space import habitat, radiation, weightless
from tracker.rules.cinematic.vehicles import actions, chase_actions
from tracker.rules.cinematic.vehicles import drones as electronics

_CHAPTERS = (
    guards, called_saves, first_aid,
    two_weapons, spread, lanes, flames, jams, drugs, chrome, moves, scrum, nerve, athletics, notice, errands,
    demolitions, chase_actions, actions, artillery, electronics, weightless, habitat, radiation, passing,
)  # fmt: skip
ACTIONS: list[type[Action]] = [action for chapter in _CHAPTERS for action in chapter.ACTIONS]
