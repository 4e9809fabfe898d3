"""The actions of the tactical rules, in the order of the menus."""

from tracker.core.actions.catalogue import GENERAL
from tracker.core.engine.action import Action
from tracker.rules.tactical import ambush, explosives, morale
from tracker.rules.tactical.actions import attacks, checks, gear, grapple, medical, movement, readiness

ACTIONS: tuple[type[Action], ...] = (
    *attacks.ACTIONS,
    *explosives.ACTIONS,
    *grapple.ACTIONS,
    *movement.ACTIONS,
    *(readiness.Hold, readiness.UseHeld, readiness.Aid, readiness.FreeAction, readiness.Spend),
    *(gear.Wield, gear.Reload, readiness.SetTurn),
    *(checks.ResistGas, medical.TakeHit, medical.Heal, medical.ChangeStress),
    *(checks.SkillCheck, medical.FirstAid),
    *GENERAL,
    *morale.ACTIONS,
    *ambush.ACTIONS,
)
