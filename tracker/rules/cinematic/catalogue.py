"""The actions of the cinematic rules, in the order of the menus."""

from tracker.core.actions.catalogue import GENERAL
from tracker.core.engine.action import Action
from tracker.rules.cinematic import nerve
from tracker.rules.cinematic.actions import attacks as shooting
from tracker.rules.cinematic.actions import checks as rolls
from tracker.rules.cinematic.actions import cyberware as chrome
from tracker.rules.cinematic.actions import drugs, injuries, notice, readiness
from tracker.rules.cinematic.actions import medical as first_aid
from tracker.rules.cinematic.actions import movement as athletics
from tracker.rules.cinematic.actions import saves as called_saves
from tracker.rules.cinematic.close_combat import guards, moves
from tracker.rules.cinematic.close_combat import positions as scrum
from tracker.rules.cinematic.close_combat import strike as melee
from tracker.rules.cinematic.downtime import checks as errands
from tracker.rules.cinematic.downtime import waiting as passing
from tracker.rules.cinematic.explosives import artillery, demolitions
from tracker.rules.cinematic.explosives import grenades as blasts
from tracker.rules.cinematic.gunplay import flames, jams, lanes, spread, two_weapons
from tracker.rules.cinematic.space import habitat, radiation, weightless
from tracker.rules.cinematic.vehicles import actions, chase_actions
from tracker.rules.cinematic.vehicles import drones as electronics

ACTIONS: tuple[type[Action], ...] = (
    *shooting.ACTIONS,
    *melee.ACTIONS,
    *blasts.ACTIONS,
    *readiness.ACTIONS,
    *injuries.ACTIONS,
    *rolls.ACTIONS,
    *GENERAL,
    *guards.ACTIONS,
    *called_saves.ACTIONS,
    *first_aid.ACTIONS,
    *two_weapons.ACTIONS,
    *spread.ACTIONS,
    *lanes.ACTIONS,
    *flames.ACTIONS,
    *jams.ACTIONS,
    *drugs.ACTIONS,
    *chrome.ACTIONS,
    *moves.ACTIONS,
    *scrum.ACTIONS,
    *nerve.ACTIONS,
    *athletics.ACTIONS,
    *notice.ACTIONS,
    *errands.ACTIONS,
    *demolitions.ACTIONS,
    *chase_actions.ACTIONS,
    *actions.ACTIONS,
    *artillery.ACTIONS,
    *electronics.ACTIONS,
    *weightless.ACTIONS,
    *habitat.ACTIONS,
    *radiation.ACTIONS,
    *passing.ACTIONS,
)
