"""The actions of the tactical rules, in the order of the menus."""

from tracker.core.actions.catalogue import GENERAL
from tracker.core.engine.action import Action
from tracker.rules.tactical import ambush, explosives, morale
from tracker.rules.tactical.actions import attacks, gear, grapple, medical, movement

ACTIONS: tuple[type[Action], ...] = (
    *attacks.ACTIONS,
    *explosives.ACTIONS,
    *grapple.ACTIONS,
    *movement.ACTIONS,
    *gear.ACTIONS,
    *medical.ACTIONS,
    *GENERAL,
    *morale.ACTIONS,
    *ambush.ACTIONS,
)
