"""The actions of the gunfight rules, in the order of the menus."""

from tracker.core.actions.catalogue import GENERAL
from tracker.core.engine.action import Action
from tracker.rules.gunfight import explosives, overwatch
from tracker.rules.gunfight.actions import attacks, medical
from tracker.rules.gunfight.mechanics import hazards, movement, weapons

ACTIONS: tuple[type[Action], ...] = (
    *attacks.ACTIONS,
    *weapons.ACTIONS,
    *overwatch.ACTIONS,
    *explosives.ACTIONS,
    *movement.ACTIONS,
    *medical.ACTIONS,
    *hazards.ACTIONS,
    *GENERAL,
)
