"""The actions of the tactical rules, in the order of the menus."""

from tracker.core.actions.catalogue import GENERAL
from tracker.core.engine.action import Action
from tracker.rules.tactical import ambush, morale
from tracker.rules.tactical.actions import attacks, medical
from tracker.rules.tactical.actions import gear as readiness
from tracker.rules.tactical.actions import movement as movement_actions
from tracker.rules.tactical.mechanics import hazards

ACTIONS: tuple[type[Action], ...] = (
    *attacks.ACTIONS,
    *movement_actions.ACTIONS,
    *readiness.ACTIONS,
    *medical.ACTIONS,
    *GENERAL,
    *morale.ACTIONS,
    *ambush.ACTIONS,
    *hazards.ACTIONS,
)
