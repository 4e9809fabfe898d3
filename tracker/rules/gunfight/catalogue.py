"""The actions of the gunfight rules, in the order of the menus."""

from tracker.core.actions.catalogue import GENERAL
from tracker.core.engine.action import Action
from tracker.rules.gunfight import explosives, overwatch
from tracker.rules.gunfight.actions import attacks, checks, gear, medical, movement

ACTIONS: tuple[type[Action], ...] = (
    *attacks.ACTIONS,
    *gear.ACTIONS,
    *overwatch.ACTIONS,
    *explosives.ACTIONS,
    *movement.ACTIONS,
    *medical.ACTIONS,
    *checks.ACTIONS,
    *GENERAL,
)
